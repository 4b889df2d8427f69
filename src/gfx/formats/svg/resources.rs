//! What an SVG may draw with besides its own shapes: pictures that are embedded in it, and our fonts.

use crate::{LoadError, gfx::formats, load, text::BUILT_IN_FONTS};
use resvg::usvg::{
    Error, FontResolver, ImageHrefResolver, ImageKind, Options, Tree,
    fontdb::{Database, Source},
};
use roxmltree::Document;
use std::{
    collections::HashSet,
    sync::{Arc, Mutex, OnceLock},
};

/// Resolves `document` into shapes. A picture that it cannot show is an error, and no gap in the drawing.
pub(super) fn parse(document: &Document<'_>, notes: &mut Vec<String>) -> Result<Tree, LoadError> {
    check_elements(document, notes)?;
    let (failure, sound) = (OnceLock::new(), Mutex::new(HashSet::new()));
    let fail = |error: LoadError| -> Option<ImageKind> {
        let _ = failure.set(error);
        None
    };
    let embedded = |data: Arc<Vec<u8>>| {
        // A picture is resolved again each time that it is used.
        let is_new = (sound.lock()).is_ok_and(|mut sound| sound.insert(data.clone()));
        let Some(kind) = kind_of(data.clone()) else {
            return fail(LoadError::invalid(
                "a picture that is embedded in it is not a PNG, JPEG, GIF or WebP; embed it as one of those",
            ));
        };
        match is_new.then(|| formats::decode(&data)) {
            Some(Err(error)) => fail(LoadError::new(
                error.kind(),
                format!("a picture that is embedded in it: {error}"),
            )),
            _ => Some(kind),
        }
    };
    let mut fonts = Database::new();
    let [body, _] =
        BUILT_IN_FONTS.map(|font| fonts.load_font_source(Source::Binary(Arc::new(font))));
    let used_font = OnceLock::new();
    let options = Options {
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _| embedded(data)),
            resolve_string: Box::new(|link, _| fail(links_to(link))),
        },
        // What the body font lacks, such as the suits, is looked for in the other.
        font_resolver: FontResolver {
            select_font: Box::new(|_, _| Some(*used_font.get_or_init(|| body[0]))),
            select_fallback: Box::new(|_, tried, fonts| {
                let mut fonts = fonts.faces().map(|font| font.id);
                fonts.find(|font| !tried.contains(font))
            }),
        },
        fontdb: Arc::new(fonts),
        ..Options::default()
    };
    let tree = Tree::from_xmltree(document, &options).map_err(|error| match error {
        Error::InvalidSize => LoadError::invalid("its width or its height is not above 0"),
        _ => super::xml::too_many(),
    })?;
    if let Some(error) = failure.get() {
        return Err(error.clone());
    }
    if used_font.get().is_some() {
        notes.push("text is set in the built-in font; turn it into paths to keep its own".into());
    }
    Ok(tree)
}

/// Looks for the elements that would be left out in silence.
fn check_elements(document: &Document<'_>, notes: &mut Vec<String>) -> Result<(), LoadError> {
    let named = |name: &'static str| {
        let elements = document.descendants();
        elements.filter(move |element| element.tag_name().name() == name)
    };
    let attributes = named("use").flat_map(|element| element.attributes());
    let mut links = attributes
        .filter(|one| one.name() == "href")
        .map(|href| href.value().trim());
    if let Some(link) = links.find(|link| !link.is_empty() && !link.starts_with('#')) {
        return Err(links_to(link));
    }
    if named("flowPara").any(|paragraph| paragraph.has_children()) {
        notes.push("Inkscape's flowed text is left out; turn it into paths".into());
    }
    let is_lost = |object: roxmltree::Node<'_, '_>| {
        let has_stand_in = object
            .parent()
            .is_some_and(|parent| parent.has_tag_name("switch"));
        let mut texts = object.descendants().filter_map(|node| node.text());
        !has_stand_in && texts.any(|text| !text.trim().is_empty())
    };
    if named("foreignObject").any(is_lost) {
        notes.push("HTML in a `foreignObject` is left out; turn it into paths".into());
    }
    Ok(())
}

fn links_to(link: &str) -> LoadError {
    LoadError::invalid(format!(
        "it links to `{}`, and an SVG may read no other file; embed that in it",
        load::excerpt(link)
    ))
}

fn kind_of(data: Arc<Vec<u8>>) -> Option<ImageKind> {
    use image::ImageFormat::{Gif, Jpeg, Png, WebP};
    match image::guess_format(&data).ok()? {
        Png => Some(ImageKind::PNG(data)),
        Jpeg => Some(ImageKind::JPEG(data)),
        Gif => Some(ImageKind::GIF(data)),
        WebP => Some(ImageKind::WEBP(data)),
        _ => None,
    }
}
