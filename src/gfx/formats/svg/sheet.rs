//! A whole deck in one SVG, in which each card is an element with an ID such as `club_2` or `king_heart`.

use super::{Budget, paint};
use crate::{
    LoadError, Size,
    gfx::{card_names::CardNames, formats::Part, png_io::check_size},
};
use resvg::usvg::{Group, Node, NonZeroRect, Rect, Transform, Tree};
use roxmltree::Document;
use std::collections::{HashMap, HashSet};

/// With fewer cards than Euchre's, the IDs match by chance, as a drawing program's `g1` to `g9` do.
const FEWEST_CARDS: usize = 24;
/// Cards are drawn at six times the table's width, so that they scale down cleanly.
const WIDTH: f32 = 6.0 * Size::CARD.w as f32;
/// Cards whose sides differ by less than this share are drawn at one size.
const TOLERANCE: f32 = 0.04;
/// An element that differs by more than this share is a part of a card, such as `jokerface`.
const ODDEST: f32 = 0.5;
/// What is put before the ID of a card in `<defs>`, for the element that shows it.
const SHOWN: &str = "felt320-";

/// An element that is named after a card. One card may have several, such as `kingclubs` for its figure.
pub(super) struct Named {
    id: String,
    card: String,
    /// Whether it is only defined, for other drawings to use.
    is_definition: bool,
}

/// The elements that are named after one deck's cards, if there are enough to be a deck.
pub(super) fn cards_in(document: &Document<'_>) -> Option<Vec<Named>> {
    const DRAWN: [&str; 7] = ["g", "use", "symbol", "svg", "image", "rect", "path"];
    let is_hidden =
        |node: roxmltree::Node<'_, '_>| ["defs", "symbol"].contains(&node.tag_name().name());
    let is_plain = |id: &&str| {
        id.chars()
            .all(|c| c.is_alphanumeric() || "-_ .+".contains(c))
    };
    let named_for = |deck: &CardNames| {
        let elements = document.root_element().descendants().skip(1);
        let drawn = elements.filter(|node| DRAWN.contains(&node.tag_name().name()));
        let named = drawn.filter_map(|node| {
            let id = node.attribute("id").filter(is_plain)?;
            let reading = deck.read(id).filter(|reading| reading.ignored.is_empty())?;
            Some(Named {
                id: id.into(),
                card: reading.card.into(),
                is_definition: node.ancestors().any(is_hidden),
            })
        });
        named.collect::<Vec<_>>()
    };
    let count =
        |named: &[Named]| HashSet::<&String>::from_iter(named.iter().map(|one| &one.card)).len();
    let decks = CardNames::known().map(named_for);
    let best = decks.into_iter().max_by_key(|named| count(named));
    best.filter(|named| count(named) >= FEWEST_CARDS)
}

/// The document's text, with a `<use>` added for each of `cards` that is only defined.
pub(super) fn with_definitions_shown(document: &Document<'_>, cards: &[Named]) -> String {
    let (text, root) = (document.input_text(), document.root_element());
    let end = text[..root.range().end].rfind("</").unwrap_or(0);
    let defined = cards.iter().filter(|card| card.is_definition);
    let uses = defined.map(|Named { id, .. }| format!("<use id='{SHOWN}{id}' href='#{id}'/>"));
    format!(
        "{}{}{}",
        &text[..end],
        String::from_iter(uses),
        &text[end..]
    )
}

/// An element of the drawing, and where it is.
struct Placed<'a> {
    node: &'a Node,
    /// The transforms of the groups that it is in.
    outer: Transform,
    bounds: NonZeroRect,
}

/// Draws each card alone. Of several elements for one card, it is the one most like the others in size.
pub(super) fn draw_cards(tree: &Tree, cards: &[Named]) -> Result<Vec<Part>, LoadError> {
    let mut elements = HashMap::new();
    find_elements(tree.root(), Transform::identity(), &mut elements);
    let place_of = |card: &Named| {
        let prefix = if card.is_definition { SHOWN } else { "" };
        let &(node, outer) = elements.get(format!("{prefix}{}", card.id).as_str())?;
        let bounds = visible_bounds(node, outer)?.to_non_zero_rect()?;
        Some(Placed {
            node,
            outer,
            bounds,
        })
    };
    let places: Vec<_> = cards.iter().map(place_of).collect();
    let mut found: Vec<_> = (cards.iter().zip(&places))
        .filter_map(|(card, place)| Some((card, place.as_ref()?)))
        .collect();
    let median = |side: fn(&NonZeroRect) -> f32| {
        let mut sides: Vec<f32> = found.iter().map(|(_, place)| side(&place.bounds)).collect();
        sides.sort_by(f32::total_cmp);
        sides.get(sides.len() / 2).copied().unwrap_or(1.0)
    };
    let (usual_w, usual_h) = (median(NonZeroRect::width), median(NonZeroRect::height));
    let oddness = |Placed { bounds, .. }: &Placed<'_>| {
        let (across, down) = (bounds.width() / usual_w, bounds.height() / usual_h);
        (across - 1.0).abs().max((down - 1.0).abs())
    };
    let mut best = HashMap::<&str, &Placed<'_>>::new();
    for &(card, place) in &found {
        let other = best.entry(&card.card).or_insert(place);
        if oddness(place) < oddness(other) - TOLERANCE {
            *other = place;
        }
    }
    found.retain(|&(card, place)| {
        std::ptr::eq(best[card.card.as_str()], place) && oddness(place) < ODDEST
    });

    let (mut budget, mut parts) = (Budget::default(), Vec::new());
    for (card, place) in found {
        let (w, h) = match oddness(place) < TOLERANCE {
            true => (usual_w, usual_h),
            false => (place.bounds.width(), place.bounds.height()),
        };
        let side = |length: f32| (length * WIDTH / usual_w).round().max(1.0) as i32;
        parts.push(Part {
            labels: vec![card.id.clone()],
            sprite: place.draw(Size::new(side(w), side(h)), &mut budget)?,
        });
    }
    Ok(parts)
}

/// Adds the elements in `group` that have IDs, each with the transforms of the groups that it is in.
fn find_elements<'a>(
    group: &'a Group,
    outer: Transform,
    elements: &mut HashMap<&'a str, (&'a Node, Transform)>,
) {
    for node in group.children() {
        elements.entry(node.id()).or_insert((node, outer));
        if let Node::Group(group) = node {
            find_elements(group, outer.pre_concat(group.transform()), elements);
        }
    }
}

/// The box round what shows of `node`. The parser's own box counts what is clipped away or hidden.
fn visible_bounds(node: &Node, outer: Transform) -> Option<Rect> {
    let of_children = |group: &Group, transform: Transform| {
        let children = group.children().iter();
        let boxes = children.filter_map(|child| visible_bounds(child, transform));
        boxes.reduce(|all, one| all.join(&one).unwrap_or(all))
    };
    match node {
        Node::Group(group) => {
            let inner = outer.pre_concat(group.transform());
            let whole = of_children(group, inner)?;
            let clip = group.clip_path();
            let clip =
                clip.and_then(|clip| of_children(clip.root(), inner.pre_concat(clip.transform())));
            clip.map_or(Some(whole), |clip| whole.intersect(&clip))
        }
        Node::Path(path) if !path.is_visible() => None,
        _ => node.stroke_bounding_box().transform(outer),
    }
}

impl Placed<'_> {
    fn draw(&self, size: Size, budget: &mut Budget) -> Result<crate::Sprite, LoadError> {
        check_size(size.w as u32, size.h as u32)?;
        let Self { node, bounds, .. } = *self;
        let transform = Transform::from_scale(
            size.w as f32 / bounds.width(),
            size.h as f32 / bounds.height(),
        )
        .pre_translate(-bounds.x(), -bounds.y())
        .pre_concat(self.outer);
        budget.spend_on_node(node, transform, size)?;
        // `render_node` moves the element to the corner by a box of its own, which this undoes.
        let corner = node.abs_layer_bounding_box();
        let undone = corner.map_or(transform, |at| transform.pre_translate(at.x(), at.y()));
        paint(size, |pixmap| {
            resvg::render_node(node, undone, pixmap);
        })
    }
}
