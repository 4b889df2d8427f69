//! A host's own colours, by the names of what they are for.

use super::Mistake;
use crate::{Color, kit::hosted::Dress, table::Colors, ui::Scheme};

const MARKS: &str = "accent, allowed, refused, dimmed, shadow, slot and slot_edge";

/// Changes the `named` colours of a table's marks.
pub fn color_marks(mut marks: Colors, named: &[(String, Color)]) -> Result<Colors, Mistake> {
    for (name, color) in named {
        set_mark(&mut marks, name, *color)
            .ok_or_else(|| Mistake::unknown("colour", name, MARKS))?;
    }
    Ok(marks)
}

/// Changes the `named` colours of a game. With no colour of their own, buttons follow the panels.
pub fn color_dress(dress: &mut Dress, named: &[(String, Color)]) -> Result<(), Mistake> {
    let (mut scheme, mut button) = (Scheme::default(), None);
    for (name, color) in named {
        match name.as_str() {
            "panel" => scheme.panel = *color,
            "text" => scheme.text = *color,
            "button" => button = Some(*color),
            _ => set_mark(&mut dress.marks, name, *color).ok_or_else(|| {
                Mistake::unknown("colour", name, &format!("panel, button, text, {MARKS}"))
            })?,
        }
    }
    scheme.accent = dress.marks.accent;
    if scheme.panel != Scheme::default().panel {
        scheme.button = scheme.panel.mixed(scheme.text, 20);
    }
    scheme.button = button.unwrap_or(scheme.button);
    dress.scheme = Some(scheme).filter(|&scheme| scheme != Scheme::default());
    Ok(())
}

/// A mark that shows what is beneath it still does.
fn set_mark(marks: &mut Colors, name: &str, color: Color) -> Option<()> {
    let mark = match name {
        "accent" => &mut marks.accent,
        "allowed" => &mut marks.allowed,
        "refused" => &mut marks.refused,
        "dimmed" => &mut marks.dimmed,
        "shadow" => &mut marks.shadow,
        "slot" => &mut marks.slot,
        "slot_edge" => &mut marks.slot_edge,
        _ => return None,
    };
    *mark = color.with_alpha(mark.a);
    Some(())
}
