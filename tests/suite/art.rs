use felt320::{
    Color, Rect, Size, Sprite, art, games::uno::Face, standard::PlayingCard, table::Card,
};
use std::collections::{HashMap, HashSet};

/// Which pixels of the index's strip differ from its commonest colour.
fn shape(face: &Sprite) -> Vec<bool> {
    let colors: Vec<Color> = Rect::new(0, 0, 12, 28)
        .points()
        .map(|at| face.get(at))
        .collect();
    let mut counts = HashMap::new();
    colors
        .iter()
        .for_each(|color| *counts.entry(color).or_insert(0) += 1);
    let field = *counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .unwrap()
        .0;
    colors.iter().map(|&color| color != field).collect()
}

#[test]
fn all_54_corner_strips_differ_by_shape_alone() {
    let shapes: Vec<_> = Face::all()
        .map(|face| (face, shape(art::last_card().get(face.name()).unwrap())))
        .collect();
    assert_eq!(shapes.len(), 54);
    for (i, (a, one)) in shapes.iter().enumerate() {
        for (b, other) in &shapes[..i] {
            let differences = one.iter().zip(other).filter(|(x, y)| x != y).count();
            assert!(
                differences >= 4,
                "{a} and {b} differ in {differences} pixels"
            );
        }
    }
}

#[test]
fn both_decks_are_whole_and_of_one_size() {
    assert!(
        art::last_card()
            .iter()
            .all(|(_, card)| card.size() == Size::new(47, 73))
            && art::last_card().get("back").is_some()
    );
    let cards = PlayingCard::deck().into_iter().chain(PlayingCard::jokers());
    let faces: HashSet<_> = cards
        .map(|card| art::standard().get(card.name()).unwrap().to_rgba())
        .collect();
    assert_eq!(faces.len(), 54);
    assert!(7 * (art::standard().card_size().w + 2) <= 320);
}

#[test]
fn the_built_in_art_keeps_to_its_palette() {
    let color = |line: &str| {
        let levels: Vec<u8> = line
            .split_whitespace()
            .take(3)
            .map_while(|level| level.parse().ok())
            .collect();
        (levels.len() == 3).then(|| Color::rgb(levels[0], levels[1], levels[2]))
    };
    let palette: HashSet<Color> = include_str!("../../sprites/palette.gpl")
        .lines()
        .filter_map(color)
        .chain([Color::CLEAR])
        .collect();
    for (name, sprite) in [art::ui(), art::last_card(), art::cast(), art::standard()]
        .iter()
        .flat_map(|atlas| atlas.iter())
    {
        assert!(
            Rect::from(sprite.size())
                .points()
                .all(|at| palette.contains(&sprite.get(at))),
            "{name}"
        );
    }
}
