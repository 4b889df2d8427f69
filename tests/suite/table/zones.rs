//! What the kinds of zone, and their options, do.

use crate::table::cards::{Game, card, game_with, rect};
use felt320::{prelude::*, standard::PlayingCard};

#[test]
fn clicks_select_in_a_selectable_zone() {
    let mut game = game_with(Zone::hand().selectable(3), 4, Vec::new());
    game.click("clubs-2")
        .click("clubs-ace")
        .click("diamonds-2")
        .click("diamonds-ace")
        .click("clubs-2");
    assert!(game.app().table.selected().eq(&[card(0), card(3)]));
}

#[test]
fn a_selection_keeps_to_its_limit_however_it_is_made() {
    let mut game = game_with(Zone::hand().selectable(3), 5, Vec::new());
    let Game { table, zones, .. } = game.app_mut();
    (0..5).for_each(|i| table.select(&card(i), true));
    assert_eq!(table.selected().count(), 3);
    table.set_zone(zones[0], Zone::hand().selectable(1));
    assert!(table.selected().eq(&[card(0)]));
    let Game { table, events, .. } = game.settle().click("clubs-3").app();
    assert!(table.is_moving());
    assert_eq!(table.describe(&events[0]), "Left out clubs 3 in the hand");
}

#[test]
fn a_target_takes_drops_and_clicks_and_is_not_drawn() {
    let target = || vec![Zone::target(Rect::new(250, 20, 50, 30)).named("ogre")];
    let mut game = game_with(Zone::hand(), 2, target());
    assert_eq!(
        game.snapshot(),
        game_with(Zone::hand(), 2, Vec::new()).snapshot()
    );
    let Game {
        table,
        events,
        cards,
        ..
    } = game.click("ogre").drag("clubs-ace", "ogre").app();
    assert_eq!(
        (table.describe(&events[0]), &cards[2]),
        ("Chose the ogre".into(), &vec![card(0)])
    );
}

#[test]
fn a_card_that_pops_out_is_upright_and_whole() {
    let mut game = game_with(Zone::fan((160, 150)).pop_out(), 7, Vec::new());
    let picture = game.hover("diamonds-ace").settle().snapshot();
    let (face, at) = (&art::standard()["diamonds-ace"], rect(&game, 1).corner());
    let mut inside = Rect::from(face.size()).inset(2).points();
    assert!(inside.all(|point| picture.get(at + point) == face.get(point)));
}

#[test]
fn decorations_turn_with_their_cards() {
    struct Spotted;
    impl felt320::table::Art<PlayingCard> for Spotted {
        fn card_size(&self) -> Size {
            Size::new(10, 30)
        }
        fn face(&self, _: &PlayingCard, size: Size) -> Sprite {
            Sprite::from_fn(size, |_| Color::WHITE)
        }
        fn back(&self, card: &PlayingCard, size: Size) -> Sprite {
            self.face(card, size)
        }
        fn decorate(&self, _: &PlayingCard, canvas: &mut Canvas, rect: Rect) {
            canvas.pixel(rect.corner() + (4, 4), Color::RED);
        }
    }
    let mut game = game_with(Zone::fan((160, 100)), 5, Vec::new());
    game.app_mut().table.set_art(std::rc::Rc::new(Spotted));
    let picture = game.settle().snapshot();
    let spots = Rect::from(Size::SCREEN)
        .points()
        .filter(|&at| picture.get(at) == Color::RED);
    assert_eq!(spots.count(), 5);
}

#[test]
fn an_opponent_shows_thirteen_backs_along_any_edge() {
    for edge in [Edge::Left, Edge::Top, Edge::Right] {
        let mut game = game_with(Zone::opponent(edge), 13, Vec::new());
        assert!(!game.sees("clubs"));
        assert!((0..13).all(|i| !game.app().table.place_of(&card(i)).unwrap().hidden));
    }
    let wide = Spread::default()
        .within(Rect::new(0, 0, 640, 400))
        .showing(28);
    assert_eq!(
        (wide.measure(1).y, wide.along(Edge::Left).capacity()),
        (372, 20)
    );
}

#[test]
fn a_run_moves_as_one() {
    let mut game = game_with(
        Zone::cascade((10, 10)),
        4,
        vec![Zone::cascade((260, 10)).named("other")],
    );
    game.drag("diamonds-ace", "other");
    assert_eq!(game.app().cards[2], [1, 2, 3].map(card));
}
