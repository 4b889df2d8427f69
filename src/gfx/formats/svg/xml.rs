//! An SVG's XML, held to limits that its parser does not have.

use crate::{LoadError, gfx::picture_files::MAX_FILE};
use roxmltree::{Document, ParsingOptions};

/// The most elements and runs of text. A drawing may have a million elements, with space between them.
const MOST_NODES: u32 = 3 << 20;

pub(super) fn parse(text: &str) -> Result<Document<'_>, LoadError> {
    check_entities(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options);
    let document = document.map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_many(),
        _ => LoadError::invalid(format!("not valid XML: {error}")),
    })?;
    if document.root_element().tag_name().name() != "svg" {
        return Err(LoadError::invalid("its root element is not svg"));
    }
    Ok(document)
}

pub(super) fn too_many() -> LoadError {
    LoadError::too_large("it is past the limit of a million elements, nested 1,024 deep")
}

/// Allows entities that stand for plain text, such as Illustrator's `&st0;`, if they stay within a file's size.
fn check_entities(text: &str) -> Result<(), LoadError> {
    let plain_length = |declaration: &str| {
        let start = declaration.find(['"', '\''])?;
        let (quote, rest) = declaration[start..].split_at(1);
        let (value, _) = rest.split_once(quote)?;
        (!value.replace("&quot;", "").contains('&')).then_some(value.len())
    };
    let references = text.matches('&').count();
    let is_allowed = |declaration: &str| {
        plain_length(declaration)
            .is_some_and(|length| length.saturating_mul(references) <= MAX_FILE)
    };
    let mut declarations = text.split('<').filter(|tag| tag.starts_with("!ENTITY"));
    if declarations.all(is_allowed) {
        return Ok(());
    }
    Err(LoadError::too_large(
        "its entities hold more than plain text, or expand past the limit of 64 MiB; save it without them",
    ))
}
