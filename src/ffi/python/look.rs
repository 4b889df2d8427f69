//! How a game is dressed, and the badges on a table's cards.

use super::{
    art::Art,
    buffer::bytes_in,
    error::raise,
    values::{color_of, named_colors, own},
};
use crate::{
    app::Speed,
    ffi::common::{Mistake, color_dress, font_from},
    kit::hosted::Dress,
    table::{self, Corner},
    text::{self, Typeface},
};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyMapping},
};
use std::path::PathBuf;

/// A font at one size.
#[pyclass(module = "felt320", frozen)]
pub struct Font(text::Font);

#[pymethods]
impl Font {
    #[new]
    fn new(file: &Bound<'_, PyAny>, size: i32) -> PyResult<Self> {
        let typeface = match file.extract::<PathBuf>() {
            Ok(path) if !file.is_instance_of::<PyBytes>() => Typeface::load(path),
            _ => Typeface::from_bytes(&bytes_in(file)?),
        };
        Ok(Self(font_from(&typeface.map_err(raise)?, size)?))
    }
}

fn font_of(object: &Bound<'_, PyAny>) -> PyResult<text::Font> {
    Ok(own::<Font>(object, "a font is a felt320.Font(file, size)")?
        .0
        .clone())
}

/// How a game is dressed, and which of its parts it has.
#[pyclass(module = "felt320", frozen)]
pub struct Look(pub(super) Dress);

#[pymethods]
impl Look {
    #[new]
    #[pyo3(signature = (
        *, art=None, colors=None, font=None, title_font=None, speed="normal", see_through=false,
        hint=true, pause=true, results=true, confetti=true, plates=true,
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn new(
        art: Option<&Art>,
        colors: Option<Bound<'_, PyMapping>>,
        font: Option<Bound<'_, PyAny>>,
        title_font: Option<Bound<'_, PyAny>>,
        speed: &str,
        see_through: bool,
        hint: bool,
        pause: bool,
        results: bool,
        confetti: bool,
        plates: bool,
    ) -> PyResult<Self> {
        let is_meant =
            |(_, name): &&(Speed, &str)| name.eq_ignore_ascii_case(&speed.replace(['-', '_'], " "));
        let unknown = || Mistake::unknown("speed", speed, "slow, normal, fast and very-fast");
        let mut dress = Dress {
            art: art.map(|art| art.0.clone()).unwrap_or_default(),
            font: font.as_ref().map(font_of).transpose()?,
            title_font: title_font.as_ref().map(font_of).transpose()?,
            speed: Speed::NAMED.iter().find(is_meant).ok_or_else(unknown)?.0,
            is_see_through: see_through,
            ..Dress::default()
        };
        dress.offers.hint = hint;
        dress.offers.pause = pause;
        dress.offers.scores = results;
        dress.offers.confetti = confetti;
        dress.offers.plates = plates;
        if let Some(colors) = colors {
            color_dress(&mut dress, &named_colors(&colors)?)?;
        }
        Ok(Self(dress))
    }
}

/// A counter, or any small label, that goes where its card goes.
#[pyclass(module = "felt320", frozen)]
pub struct Badge(table::Badge);

#[pymethods]
impl Badge {
    #[new]
    #[pyo3(signature = (text, color=None, corner="top-right"))]
    fn new(
        text: &Bound<'_, PyAny>,
        color: Option<Bound<'_, PyAny>>,
        corner: &str,
    ) -> PyResult<Self> {
        let corner = match corner {
            "top-left" => Corner::TopLeft,
            "top-right" => Corner::TopRight,
            "bottom-left" => Corner::BottomLeft,
            "bottom-right" => Corner::BottomRight,
            "above" => Corner::Above,
            _ => {
                let known = "top-left, top-right, bottom-left, bottom-right and above";
                return Err(Mistake::unknown("corner", corner, known).into());
            }
        };
        let color = color.as_ref().map(color_of).transpose()?;
        let badge = table::Badge::new(text.str()?).at(corner);
        Ok(Self(color.into_iter().fold(badge, table::Badge::color)))
    }
}

/// A [`Badge`], or a plain one with any other object's text.
pub fn badge_of(object: &Bound<'_, PyAny>) -> PyResult<table::Badge> {
    match object.cast::<Badge>() {
        Ok(badge) => Ok(badge.get().0.clone()),
        Err(_) => Ok(table::Badge::new(object.str()?)),
    }
}
