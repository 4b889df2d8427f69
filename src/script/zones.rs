//! Where a script's piles lie on the ready table.

use super::{
    data::{Data, PileInfo},
    piles::{Layout, Place},
};
use crate::{
    kit::Spot,
    layout::{Cascade, Pile, Row},
    prelude::*,
    rules::{Name, Sight},
    sort::sort_by_key,
};

/// The row that piles share when the script gives them no place.
const MIDDLE_ROW: Rect = Rect::new(82, 68, 156, 0);
const GAP: i32 = 10;
/// The width of a row that lies in front of a seat.
const WIDTH_IN_FRONT: i32 = 60;

/// The zone of the pile `name`, unless it is a hand in its usual place or is off the screen.
pub(super) fn zone_for(
    data: &Data,
    seats: usize,
    name: Name,
    spot: Spot,
    usual_card: Size,
) -> Option<Zone> {
    let pile = &data.piles.iter().find(|pile| pile.info.name == name)?.info;
    let fields = &pile.fields;
    let card = fields.card_size.unwrap_or(usual_card);
    let usual_width = if fields.layout == Layout::Stack {
        card.w
    } else {
        MIDDLE_ROW.w
    };
    let is_in_front =
        fields.at == Place::Front || (fields.at == Place::Usual && is_a_seats(data, seats, name));
    let area = match &fields.at {
        Place::Usual if name.kind == "hand" => return None,
        Place::Nowhere => return None,
        _ if is_in_front => {
            let width = fields.width.unwrap_or(usual_width.min(WIDTH_IN_FRONT));
            Rect::around(Rect::at(spot.front, usual_card).center(), (width, card.h))
        }
        Place::Corners(corners) => {
            let corner = *corners.get(spot.from_bottom).or(corners.first())?;
            Rect::at(corner, (fields.width.unwrap_or(usual_width), card.h))
        }
        _ => in_the_middle(data, seats, name, usual_card)?,
    };
    let area = Rect {
        h: fields.height.unwrap_or(area.h),
        ..area
    };
    let zone = match fields.layout {
        // A slot would lie over the others' cards in front of a seat.
        Layout::Stack if is_in_front => Zone::new(Pile::new(area.corner())).stacked().lift(2),
        Layout::Stack => Zone::pile(area.corner()),
        Layout::Row => {
            Zone::new(Row::new(area).gap(1)).lift(if name.kind == "hand" { 9 } else { 2 })
        }
        Layout::Column => {
            let cascade = fields
                .height
                .into_iter()
                .fold(Cascade::new(area.corner()), Cascade::reach);
            Zone::new(cascade).drag(Drag::Run).slot().lift(0)
        }
        Layout::Fan => Zone::fan(area.center()),
        Layout::Grid => Zone::grid(area),
    };
    let zone = if fields.is_face_down {
        zone.face_down()
    } else {
        zone
    }
    .card_size(card);
    let has_no_hand = data.piles.iter().all(|pile| pile.info.name.kind != "hand");
    let usually_drags = name.kind == "hand" || (has_no_hand && fields.seen_by != Sight::Nobody);
    Some(match fields.drag.unwrap_or(usually_drags) {
        true => zone,
        false => zone.drag(Drag::Never),
    })
}

/// Whether each seat has a pile of this kind.
fn is_a_seats(data: &Data, seats: usize, name: Name) -> bool {
    let alike = data
        .piles
        .iter()
        .filter(|pile| pile.info.name.kind == name.kind);
    seats > 1 && alike.count() == seats
}

/// A pile's share of the middle row. Those that are face down come first, and a row takes what stacks leave.
fn in_the_middle(data: &Data, seats: usize, name: Name, usual_card: Size) -> Option<Rect> {
    let is_in_row = |pile: &&PileInfo| {
        pile.fields.at == Place::Usual
            && pile.name.kind != "hand"
            && !is_a_seats(data, seats, pile.name)
    };
    let mut piles: Vec<&PileInfo> = data
        .piles
        .iter()
        .map(|pile| &*pile.info)
        .filter(is_in_row)
        .collect();
    sort_by_key(&mut piles, |pile| pile.fields.seen_by != Sight::Nobody);
    let card_of = |pile: &PileInfo| pile.fields.card_size.unwrap_or(usual_card);
    let is_wide = |pile: &PileInfo| !matches!(pile.fields.layout, Layout::Stack | Layout::Column);
    let needed = piles.iter().map(|pile| card_of(pile).w + GAP).sum::<i32>() - GAP;
    let spare = (MIDDLE_ROW.w - needed).max(0)
        / piles.iter().filter(|pile| is_wide(pile)).count().max(1) as i32;
    let width_of = |pile: &PileInfo| {
        pile.fields
            .width
            .unwrap_or(card_of(pile).w + if is_wide(pile) { spare } else { 0 })
    };
    let widths: i32 = piles.iter().map(|pile| width_of(pile)).sum();
    let gap = GAP.min((Size::SCREEN.w - 4 - widths) / (piles.len() as i32 - 1).max(1));
    let mut left = MIDDLE_ROW.center().x - (widths + gap * (piles.len() as i32 - 1)) / 2;
    for pile in piles {
        if pile.name == name {
            return Some(Rect::new(
                left,
                MIDDLE_ROW.y,
                width_of(pile),
                card_of(pile).h,
            ));
        }
        left += width_of(pile) + gap;
    }
    None
}
