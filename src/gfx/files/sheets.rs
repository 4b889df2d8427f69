//! The sheet formats of other tools: Aseprite's JSON and TextureAtlas XML.

use crate::{
    Atlas, Canvas, Degrees, LoadError, Point, Rect, Size, Sprite,
    gfx::{Effects, manifest::Cutter},
};
use serde_json::Value;

/// One sprite in a packed sheet.
struct Packed<'a> {
    name: &'a str,
    /// Where it lies in the sheet, turned clockwise if `turned`.
    rect: Rect,
    turned: bool,
    /// Where it goes in its untrimmed frame, and that frame's size.
    within: Option<(Point, Size)>,
}

impl Packed<'_> {
    fn unpack(&self, sheet: &Sprite, cutter: &mut Cutter) -> Result<(), LoadError> {
        let piece = Cutter::cut(sheet, self.name, self.rect)?;
        let upright = if self.turned {
            Size::new(self.rect.h, self.rect.w)
        } else {
            self.rect.size()
        };
        let (offset, size) = self.within.unwrap_or((Point::ZERO, upright));
        if size.w.max(size.h) > 4096 && size != upright
            || Rect::at(offset, upright)
                .intersection(size.into())
                .is_empty()
        {
            return Err(LoadError::invalid(format!(
                "`{}` does not fit its untrimmed size of {size}, or that is past 4096",
                self.name
            )));
        }
        let mut frame = Canvas::new(size);
        let turn = Effects::NONE.turn(Degrees(if self.turned { -90 } else { 0 }));
        frame.draw_with(
            &piece,
            Rect::around(Rect::at(offset, upright).center(), piece.size()).corner(),
            turn,
        );
        let is_ending =
            |ending: &str| ["png", "ase", "aseprite"].contains(&ending.to_lowercase().as_str());
        let name = self
            .name
            .rsplit_once('.')
            .filter(|(_, ending)| is_ending(ending))
            .map_or(self.name, |(stem, _)| stem);
        // Frames that were exported without names of their own are told apart by number.
        let taken = name.is_empty() || cutter.atlas.get(name).is_some();
        let name = if taken {
            format!("{name}-{}", cutter.atlas.iter().len())
        } else {
            name.to_owned()
        };
        cutter.add(&name, frame.to_sprite())
    }
}

pub(super) fn aseprite(
    json: &str,
    image: impl FnOnce(Option<&str>) -> Result<Sprite, LoadError>,
) -> Result<Atlas, LoadError> {
    let root: Value = serde_json::from_str(json).map_err(LoadError::invalid)?;
    // For Phaser, TexturePacker puts the same frames in a list of sheets.
    let (root, file) = match root["textures"].as_array().map(Vec::as_slice) {
        Some([only]) => (only, &only["image"]),
        Some(_) => {
            return Err(LoadError::invalid(
                "it must describe one sheet; pack the sprites into one",
            ));
        }
        None => (&root, &root["meta"]["image"]),
    };
    let frames: Vec<(&str, &Value)> = match &root["frames"] {
        Value::Array(frames) => frames
            .iter()
            .map(|frame| (frame["filename"].as_str().unwrap_or(""), frame))
            .collect(),
        Value::Object(frames) => frames
            .iter()
            .map(|(name, frame)| (name.as_str(), frame))
            .collect(),
        _ => {
            return Err(LoadError::invalid(
                "it has no `frames`, so it is not Aseprite's sheet JSON",
            ));
        }
    };
    let (sheet, mut cutter) = (image(file.as_str())?, Cutter::default());
    for (index, (name, frame)) in frames.into_iter().enumerate() {
        let pair = |object: &str, keys: [&str; 2]| {
            let number = |key: &str| {
                frame[object][key]
                    .as_f64()
                    .filter(|number| number.fract() == 0.0)
                    .map(|number| number as i32)
            };
            let missing = || {
                LoadError::invalid(format!(
                    "frame {index} (`{name}`): `{object}` needs whole numbers {} and {}",
                    keys[0], keys[1]
                ))
            };
            number(keys[0]).zip(number(keys[1])).ok_or_else(missing)
        };
        let (turned, (w, h)) = (frame["rotated"] == true, pair("frame", ["w", "h"])?);
        let rect = Rect::at(
            pair("frame", ["x", "y"])?,
            if turned { (h, w) } else { (w, h) },
        );
        let within = match frame["trimmed"] == true {
            true => Some((
                pair("spriteSourceSize", ["x", "y"])?.into(),
                pair("sourceSize", ["w", "h"])?.into(),
            )),
            false => None,
        };
        Packed {
            name,
            rect,
            turned,
            within,
        }
        .unpack(&sheet, &mut cutter)?;
    }
    Ok(cutter.atlas)
}

pub(super) fn texture_atlas(
    xml: &str,
    image: impl FnOnce(Option<&str>) -> Result<Sprite, LoadError>,
) -> Result<Atlas, LoadError> {
    // The parser recurses, and a real atlas is two elements deep.
    let mut depth = 0_i32;
    for tag in xml.split('<').skip(1) {
        let closes_itself = tag.trim_end().ends_with("/>") || tag.starts_with(['!', '?']);
        depth = (depth
            + if tag.starts_with('/') {
                -1
            } else {
                i32::from(!closes_itself)
            })
        .max(0);
        if depth > 32 {
            return Err(LoadError::too_large(
                "elements are nested more than 32 deep",
            ));
        }
    }
    let document = roxmltree::Document::parse(xml.trim_start()).map_err(LoadError::invalid)?;
    let root = document.root_element();
    if !root.tag_name().name().eq_ignore_ascii_case("TextureAtlas") {
        return Err(LoadError::invalid("its root element is not TextureAtlas"));
    }
    let (sheet, mut cutter) = (image(root.attribute("imagePath"))?, Cutter::default());
    for node in root
        .children()
        .filter(|node| ["SubTexture", "sprite"].contains(&node.tag_name().name()))
    {
        // Starling's names come first, then those of TexturePacker's generic XML.
        let text = |names: [&str; 2]| names.iter().find_map(|name| node.attribute(*name));
        let number = |names: [&str; 2]| {
            let value = text(names)
                .and_then(|text| text.trim().parse::<f64>().ok())
                .filter(|number| number.fract() == 0.0);
            value
                .map(|number| number as i32)
                .ok_or_else(|| LoadError::invalid(format!("`{}` must be a whole number", names[0])))
        };
        let mut unpack = || {
            let rect = Rect::new(
                number(["x"; 2])?,
                number(["y"; 2])?,
                number(["width", "w"])?,
                number(["height", "h"])?,
            );
            let offset = |starling, generic| {
                number([starling; 2])
                    .map(i32::saturating_neg)
                    .or(number([generic; 2]))
                    .unwrap_or(0)
            };
            let size = number(["frameWidth", "oW"])
                .ok()
                .zip(number(["frameHeight", "oH"]).ok());
            let within = size.map(|size| {
                (
                    Point::new(offset("frameX", "oX"), offset("frameY", "oY")),
                    size.into(),
                )
            });
            let turned = matches!(text(["rotated", "r"]), Some("true" | "y"));
            Packed {
                name: text(["name", "n"]).unwrap_or(""),
                rect,
                turned,
                within,
            }
            .unpack(&sheet, &mut cutter)
        };
        unpack().map_err(|error| {
            error.on_line(document.text_pos_at(node.range().start).row as usize)
        })?;
    }
    Ok(cutter.atlas)
}
