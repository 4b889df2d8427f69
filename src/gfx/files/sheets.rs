//! The sheet formats of other tools: Aseprite's JSON and TextureAtlas XML.

use crate::{
    Atlas, Canvas, Degrees, LoadError, Point, Rect, Size, Sprite,
    gfx::{Effects, cutter::Cutter, formats::without_ending},
    load::{self, Entries},
};
use serde::Deserialize;

/// One sprite in a packed sheet.
pub(super) struct Packed<'a> {
    pub name: &'a str,
    /// Where it lies in the sheet, and how far it was turned clockwise to lie there.
    pub rect: Rect,
    pub turn: Degrees,
    /// Where it goes in its untrimmed frame, and that frame's size.
    pub within: Option<(Point, Size)>,
}

impl Packed<'_> {
    pub fn unpack(&self, sheet: &Sprite, cutter: &mut Cutter) -> Result<(), LoadError> {
        // A packer trims a wholly clear frame to nothing.
        if self.rect.w == 0 || self.rect.h == 0 {
            return Ok(());
        }
        let piece = Cutter::cut(sheet, self.name, self.rect)?;
        let upright = if self.turn.0 % 180 != 0 {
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
        let turn = Effects::NONE.turn(Degrees(-self.turn.0));
        frame.draw_with(
            &piece,
            Rect::around(Rect::at(offset, upright).center(), piece.size()).corner(),
            turn,
        );
        let name = without_ending(self.name);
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

#[derive(Deserialize)]
struct SheetFile {
    frames: Option<Entries<FrameEntry>>,
    meta: Option<Meta>,
    /// For Phaser, TexturePacker puts the same frames in a list of sheets, each with its `image`.
    textures: Option<Vec<SheetFile>>,
    image: Option<String>,
}

#[derive(Deserialize)]
struct Meta {
    image: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameEntry {
    filename: Option<String>,
    frame: Area,
    rotated: Option<bool>,
    trimmed: Option<bool>,
    sprite_source_size: Option<Corner>,
    source_size: Option<Extent>,
}

#[derive(Deserialize)]
struct Area {
    x: Whole,
    y: Whole,
    w: Whole,
    h: Whole,
}

#[derive(Deserialize)]
struct Corner {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Extent {
    w: f64,
    h: f64,
}

/// A whole number, which some tools write as `4.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Whole(i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() != 0.0 {
            return Err(format!("{number} is not a whole number"));
        }
        Ok(Self(number as i32))
    }
}

impl FrameEntry {
    fn packed<'a>(&'a self, key: &'a str) -> Result<Packed<'a>, LoadError> {
        let name = if key.is_empty() {
            self.filename.as_deref().unwrap_or("")
        } else {
            key
        };
        let (Area { x, y, w, h }, turned) = (&self.frame, self.rotated == Some(true));
        let size = if turned { (h.0, w.0) } else { (w.0, h.0) };
        let within = match (self.trimmed, &self.sprite_source_size, &self.source_size) {
            (None | Some(false), ..) => None,
            (_, Some(at), Some(whole)) => Some((
                Point::new(at.x as i32, at.y as i32),
                Size::new(whole.w as i32, whole.h as i32),
            )),
            _ => {
                return Err(LoadError::invalid(format!(
                    "`{name}` is trimmed, so it needs `spriteSourceSize` and `sourceSize`"
                )));
            }
        };
        Ok(Packed {
            name,
            rect: Rect::at((x.0, y.0), size),
            turn: Degrees(if turned { 90 } else { 0 }),
            within,
        })
    }
}

pub(super) fn aseprite(
    json: &str,
    image: impl FnOnce(Option<&str>) -> Result<Sprite, LoadError>,
) -> Result<Atlas, LoadError> {
    let root: SheetFile = load::from_json(json)?;
    let (frames, file) = match root.textures.as_deref() {
        Some([only]) => (&only.frames, only.image.as_deref()),
        Some(_) => {
            return Err(LoadError::invalid(
                "it must describe one sheet; pack the sprites into one",
            ));
        }
        None => (
            &root.frames,
            root.meta.as_ref().and_then(|meta| meta.image.as_deref()),
        ),
    };
    let Some(Entries(frames)) = frames else {
        return Err(LoadError::invalid(
            "it has no `frames`, so it is not Aseprite's sheet JSON",
        ));
    };
    let (sheet, mut cutter) = (image(file)?, Cutter::default());
    for (key, frame) in frames {
        frame.packed(key)?.unpack(&sheet, &mut cutter)?;
    }
    Ok(cutter.atlas)
}

pub(super) fn texture_atlas(
    xml: &str,
    image: impl FnOnce(Option<&str>) -> Result<Sprite, LoadError>,
) -> Result<Atlas, LoadError> {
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
                turn: Degrees(if turned { 90 } else { 0 }),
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
