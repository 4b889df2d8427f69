//! The duel on a table: where its zones are, and how its cards look at three sizes.

use super::{Action, Duel, Kind, Piece, Side, Slot, slot::BySlot};
use crate::{
    deck::{CardDef, FaceStyle, Faces, NameSize},
    layout::{Overflow, Pile, SpreadParams},
    prelude::*,
    rules::{Hideable, Seen, View},
    table::{Art, Touch},
    text::{Align, Figure, Numbers},
};
use std::{collections::HashMap, rc::Rc};

/// Drones are in no pile, and so have no tokens of the view's.
const FIRST_DRONE_TOKEN: u64 = 1 << 32;
pub const ON_BOARD: Size = Size::new(31, 33);
pub const IN_SCRAP: Size = Size::new(19, 23);
pub const PREVIEW: Size = Size::new(84, 128);
/// Where the cost is on a card in the hand.
const COST_CORNER: Point = Point::new(2, 9);
/// The person's side, at the bottom.
pub const ME: Side = Side::First;

pub fn slot_rect(side: Side, slot: Slot) -> Rect {
    let rows = if slot.kind() == Kind::Ship {
        [87, 38]
    } else {
        [122, 3]
    };
    Rect::at(
        (147 + 33 * slot.off_center(), rows[side as usize]),
        ON_BOARD,
    )
}

/// A base, with its health and energy.
pub fn base_rect(side: Side) -> Rect {
    Rect::new(1, [87, 2][side as usize], 45, 69)
}

pub fn deck_rect(side: Side) -> Rect {
    Rect::at((280, [88, 47][side as usize]), IN_SCRAP)
}

#[derive(Clone)]
pub struct Shown {
    pub piece: Piece,
    /// Its token in the view, which is all that tells one hidden card from another.
    token: u64,
    is_face_up: bool,
    pub card: Rc<CardDef>,
    /// What it costs in the hand, if that is less than its face says.
    pub discounted: Option<i32>,
    ship: Option<Condition>,
}

/// How a ship on the board stands now.
#[derive(Clone, Copy)]
struct Condition {
    attack: i32,
    defence: i32,
    damaged: bool,
    frozen: bool,
}

impl Card for Shown {
    fn key(&self) -> u64 {
        self.token
    }

    fn name(&self) -> &str {
        &self.card.name
    }

    fn face_up(&self) -> bool {
        self.is_face_up
    }
}

struct Pictures {
    faces: Faces,
    backs: [Sprite; 2],
    /// For a ship that is whole, and for one that is damaged.
    numbers: [Numbers; 2],
}

fn style(size: Size) -> FaceStyle {
    let mut style = if size == PREVIEW {
        FaceStyle::FULL
    } else {
        FaceStyle::TILE
    };
    if size.w < Size::CARD.w {
        (style.name, style.cost, style.stats) = (NameSize::Hidden, false, false);
    }
    style
}

impl Art<Shown> for Pictures {
    fn card_size(&self) -> Size {
        Size::CARD
    }

    fn face(&self, card: &Shown, size: Size) -> Sprite {
        let made = [IN_SCRAP, ON_BOARD]
            .into_iter()
            .find(|made| size.w <= made.w)
            .unwrap_or(Size::CARD);
        self.faces.face(&card.card, made, style(made))
    }

    fn back(&self, _card: &Shown, size: Size) -> Sprite {
        self.backs[usize::from(size.w <= IN_SCRAP.w)].clone()
    }

    fn decorate(&self, card: &Shown, canvas: &mut Canvas<'_>, rect: Rect) {
        if let Some(cost) = card.discounted {
            draw_discount(canvas, &card.card, cost, rect.corner() + COST_CORNER);
        }
        let Some(Condition {
            attack,
            defence,
            damaged,
            frozen,
        }) = card.ship
        else {
            return;
        };
        if frozen {
            canvas.dither(rect.inset(1), Color::SKY, 8);
        }
        let (figures, numbers) = (
            [
                Figure::Number(attack),
                Figure::Slash,
                Figure::Number(defence),
            ],
            &self.numbers[usize::from(damaged)],
        );
        let width = numbers.width(&figures) + 4;
        canvas.fill(
            Rect::new(rect.right() - 1 - width, rect.bottom() - 8, width, 7),
            Color::INK,
        );
        numbers.draw(canvas, &figures, (rect.right() - 3, rect.bottom() - 7));
    }
}

/// Covers the cost on a card's face, which has its corner `at`, with a lower one.
pub fn draw_discount(canvas: &mut Canvas<'_>, card: &CardDef, cost: i32, at: Point) {
    let style = Style::body().color(Color::INK).centered();
    let printed = card.cost.as_ref().map(ToString::to_string);
    let width = style.width(&printed.unwrap_or_default()).max(3) + 3;
    let plate = Rect::at(at - (1, 0), (width, 7));
    canvas.fill(plate, Color::LIME);
    canvas.text_in(&cost.to_string(), plate, style);
}

pub struct Zones {
    pub deck: ZoneId,
    pub scrapyard: ZoneId,
    pub slots: BySlot<ZoneId>,
    pub hand: ZoneId,
}

impl Zones {
    pub fn slot_of(&self, zone: ZoneId) -> Option<Slot> {
        Slot::all().find(|&slot| self.slots[slot] == zone)
    }
}

pub struct Board {
    pub table: Table<Shown>,
    pub sides: [Zones; 2],
    /// Where an action is dropped.
    field: ZoneId,
    cards: HashMap<usize, Rc<CardDef>>,
}

impl Board {
    /// Makes every face that the duel can need, so that nothing is scaled during it.
    pub fn new(duel: &Duel, faces: &Faces) -> Self {
        for size in [Size::CARD, ON_BOARD, IN_SCRAP, PREVIEW] {
            faces.warm(
                duel.designs.iter().map(|design| &design.card),
                size,
                style(size),
            );
        }
        let back = faces
            .sprite("back")
            .unwrap_or_else(|| art::frontier()["back"].clone());
        let backs = [Size::CARD, IN_SCRAP].map(|size| back.scaled(size, crate::gfx::Filter::Area));
        let numbers = [Color::WHITE, Color::ROSE]
            .map(|color| Numbers::new(Style::body().color(color).align(Align::Right)));
        let mut table = Table::new(Pictures {
            faces: faces.clone(),
            backs,
            numbers,
        });
        table.set_touch(Touch::LIFT);
        let field = table.add(Zone::grid(Rect::new(48, 3, 229, 152)).named("field"));
        let mut zones = |side: Side| {
            let place = |rect: Rect| {
                Zone::new(Pile::new(rect.corner()).thickness(0))
                    .stacked()
                    .slot()
                    .drag(Drag::Never)
                    .card_size(rect.size())
                    .lift(0)
            };
            let name = |slot: Slot| {
                format!(
                    "{} {:?} slot {}",
                    ["my", "enemy"][side as usize],
                    slot.kind(),
                    slot.column() + 1
                )
                .to_lowercase()
            };
            let slots: Vec<Slot> = Slot::all().collect();
            let small = Spread::new(SpreadParams {
                max_width: 39,
                min_gap: 1,
                max_gap: 5,
                card_width: IN_SCRAP.w,
                y: 0,
            })
            .unwrap_or_default();
            let enemy_hand = Zone::new(
                small
                    .overflow(Overflow::Squeeze)
                    .within(Rect::new(280, 4, 39, 23)),
            )
            .card_size(IN_SCRAP);
            Zones {
                deck: table.add(place(deck_rect(side)).named("deck").face_down().inert()),
                scrapyard: table.add(place(deck_rect(side).offset((20, 0))).named("scrapyard")),
                slots: std::array::from_fn(|i| {
                    table.add(place(slot_rect(side, slots[i])).named(name(slots[i])))
                }),
                hand: table.add(if side == ME {
                    Zone::new(
                        Spread::new(SpreadParams {
                            max_gap: 48,
                            ..SpreadParams::default()
                        })
                        .unwrap_or_default(),
                    )
                    .named("hand")
                } else {
                    enemy_hand.inert()
                }),
            }
        };
        let enemy = zones(ME.other());
        let sides = [zones(ME), enemy];
        let cards = duel
            .designs
            .iter()
            .map(|design| Rc::new(design.card.clone()))
            .enumerate()
            .collect();
        Self {
            table,
            sides,
            field,
            cards,
        }
    }

    pub fn mine(&self) -> &Zones {
        &self.sides[ME as usize]
    }

    pub fn shown(&self, piece: Piece) -> Shown {
        Shown {
            piece,
            token: FIRST_DRONE_TOKEN + u64::from(piece.key),
            is_face_up: true,
            card: self.cards[&piece.design].clone(),
            discounted: None,
            ship: None,
        }
    }

    /// The action that putting `piece` on `zone` stands for.
    pub fn play_on(&self) -> impl Fn(Piece, ZoneId) -> Option<Action> + use<> {
        let slots = self.mine().slots;
        let field = self.field;
        move |piece, zone| {
            let slot = Slot::all().find(|&slot| slots[slot] == zone);
            (slot.is_some() || zone == field).then_some(Action::Play(piece, slot))
        }
    }

    fn seen(&self, seen: &Seen<Piece>) -> Shown {
        Shown {
            token: seen.token,
            is_face_up: seen.is_face_up,
            ..self.shown(seen.card.unwrap_or(Piece::HIDDEN))
        }
    }

    pub fn show(&mut self, view: &View<Duel>) {
        let duel = view.state();
        for side in Side::BOTH {
            let player = duel.player(side);
            let Zones {
                deck,
                scrapyard,
                slots,
                hand,
            } = self.sides[side as usize];
            let pile = |kind| view.pile((kind, side as usize)).iter();
            for (zone, kind) in [(deck, "deck"), (scrapyard, "scrapyard")] {
                let cards: Vec<Shown> = pile(kind).map(|seen| self.seen(seen)).collect();
                self.table.show(zone, cards);
            }
            let held = |seen: &Seen<Piece>| {
                let shown = self.seen(seen);
                let cost = duel.cost(side, shown.piece);
                let is_cheaper = side == ME && cost < duel.design(shown.piece).cost;
                Shown {
                    discounted: is_cheaper.then_some(cost),
                    ..shown
                }
            };
            let cards: Vec<Shown> = pile("hand").map(held).collect();
            self.table.show(hand, cards);
            for slot in Slot::all() {
                let card = player.slots[slot].map(|unit| Shown {
                    ship: duel.stats(side, slot).map(|(attack, defence)| Condition {
                        attack,
                        defence,
                        damaged: unit.damage > 0,
                        frozen: unit.frozen,
                    }),
                    ..view
                        .find(&unit.piece)
                        .map_or(self.shown(unit.piece), |(_, seen)| self.seen(&seen))
                });
                self.table.show(slots[slot], card);
            }
        }
    }
}
