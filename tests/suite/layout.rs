use felt320::{Point, Rect, Size, layout::*};
use proptest::prelude::*;

#[test]
fn the_spread_matches_its_published_table() {
    let counts = [0, 1, 2, 7, 12, 13, 14, 15, 16, 17, 18, 19, 20];
    let all = counts.map(|count| Spread::default().measure(count));
    assert_eq!(
        all.map(|m| m.gap),
        [0, 0, 20, 20, 20, 19, 17, 16, 15, 14, 13, 12, 12]
    );
    assert_eq!(
        all.map(|m| m.width),
        [0, 47, 67, 167, 267, 275, 268, 271, 272, 271, 268, 263, 275]
    );
    assert_eq!(
        all.map(|m| m.x),
        [160, 136, 126, 76, 26, 22, 26, 24, 24, 24, 26, 28, 22]
    );
    assert!(all.iter().all(|m| m.y == 172));
}

#[test]
fn past_capacity_scrolling_keeps_the_gap_squeezing_gives_it_up_and_rows_stack() {
    let spread = Spread::default();
    assert_eq!(
        (spread.capacity(), spread.measure(1000)),
        (20, spread.measure(20))
    );
    assert_eq!(spread.overflow(Overflow::Squeeze).measure(39).gap, 6);
    let corner = |index| {
        spread
            .overflow(Overflow::Rows)
            .place(index, &Contents::new(21, Size::CARD))
            .rect
            .corner()
    };
    assert_eq!(
        [corner(0), corner(20)],
        [Point::new(22, 144), Point::new(136, 172)]
    );
}

#[test]
fn constants_that_cannot_work_are_named() {
    let usual = SpreadParams::default();
    for (params, words) in [
        (
            SpreadParams {
                card_width: 300,
                ..usual
            },
            "(CW 300) is more than the maximum width (MW 275)",
        ),
        (
            SpreadParams {
                min_gap: 21,
                ..usual
            },
            "(SG 21) is more than the largest gap (LG 20)",
        ),
        (
            SpreadParams {
                min_gap: 0,
                ..usual
            },
            "(SG) is 0",
        ),
        (
            SpreadParams {
                max_width: -1,
                ..usual
            },
            "(MW) is -1",
        ),
        (
            SpreadParams {
                y: i32::MAX,
                ..usual
            },
            "(Y)",
        ),
    ] {
        assert!(Spread::new(params).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn every_edge_shows_as_much_of_a_card_as_the_bottom_does() {
    let shown = |edge| {
        Spread::default()
            .along(edge)
            .place(0, &Contents::new(1, Size::CARD))
            .bounds()
            .intersection(Size::SCREEN.into())
    };
    assert_eq!(shown(Edge::Bottom), Rect::new(136, 172, 47, 28));
    assert_eq!(shown(Edge::Top), Rect::new(137, 0, 47, 28));
    assert_eq!(shown(Edge::Left), Rect::new(0, 76, 28, 47));
    assert_eq!(shown(Edge::Right), Rect::new(292, 77, 28, 47));
}

#[test]
fn a_cascade_closes_up_to_stay_within_its_reach() {
    let mut contents = Contents::new(19, Size::CARD);
    contents.face_down = 6;
    let tops: Vec<i32> = (0..19)
        .map(|i| Cascade::new((0, 77)).place(i, &contents).rect.y)
        .collect();
    assert!(
        tops[18] <= 188 && tops[6..].windows(2).all(|pair| pair[1] - pair[0] >= 8),
        "{tops:?}"
    );
}

#[test]
fn a_fan_is_symmetric_and_a_grid_scrolls_by_rows() {
    let [first, last] =
        [0, 6].map(|i| Fan::new((160, 150)).place(i, &Contents::new(7, Size::CARD)));
    assert_eq!(
        (
            first.angle.0,
            last.angle.0,
            first.rect.center().x + last.rect.center().x
        ),
        (-18, 18, 320)
    );
    let (grid, mut contents) = (
        Grid::new(Rect::new(0, 0, 96, 73)),
        Contents::new(5, Size::CARD),
    );
    contents.scroll = 1;
    assert_eq!(grid.max_scroll(&contents), 2);
    assert_eq!(
        [1, 2, 3, 4].map(|i| grid.place(i, &contents).hidden),
        [true, false, false, true]
    );
}

fn params() -> impl Strategy<Value = SpreadParams> {
    (1..90, 0..230, 1..30, 0..30).prop_map(|(card_width, room, min_gap, slack)| SpreadParams {
        max_width: card_width + room,
        min_gap,
        max_gap: min_gap + slack,
        card_width,
        y: 172,
    })
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_hand_is_centred_never_too_wide_and_keeps_its_gaps(params in params(), count in 0..=1000_usize) {
        for count in [count, count % 25] {
            let m = Spread::new(params).unwrap().measure(count);
            prop_assert!((m.x - (320 - m.x - m.width)).abs() <= 1 && m.width <= params.max_width);
            prop_assert!(m.visible < 2 || (params.min_gap..=params.max_gap).contains(&m.gap));
        }
    }

    #[test]
    fn every_card_can_be_reached(params in params(), count in 1..=1000_usize, pick: usize, policy in 0..3_usize) {
        let spread = Spread::new(params).unwrap().overflow([Overflow::Scroll, Overflow::Squeeze, Overflow::Rows][policy]);
        let (index, mut contents) = (pick % count, Contents::new(count, Size::new(params.card_width, 73)));
        let reached = (0..=spread.max_scroll(&contents)).any(|scroll| {
            contents.scroll = scroll;
            let place = spread.place(index, &contents);
            let covered = || (index + 1..count).map(|i| spread.place(i, &contents)).any(|p| !p.hidden && p.contains(place.rect.corner()));
            !place.hidden && Rect::from(Size::SCREEN).contains(place.rect.corner()) && !covered()
        });
        prop_assert!(reached);
    }
}

#[test]
fn a_cascade_below_the_small_screen_keeps_its_steps() {
    use felt320::layout::{Cascade, Contents, Layout};
    let contents = Contents::new(6, felt320::Size::CARD);
    assert_eq!(Cascade::new((10, 220)).place(5, &contents).rect.y, 275);
}
