use crate::ascii;
use felt320::{
    Canvas, Color, Degrees, Rect, Rng, Sprite,
    gfx::{Edges, Effects, Path},
    text::Style,
};
use proptest::prelude::*;

const W: Color = Color::WHITE;

fn drawn(size: (i32, i32), draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let mut canvas = Canvas::new(size);
    draw(&mut canvas);
    ascii(&canvas)
}

#[test]
fn shapes_land_on_whole_pixels() {
    assert_eq!(
        drawn((6, 3), |c| c.line((0, 0), (5, 2), W)),
        ["##....", "..##..", "....##"]
    );
    assert_eq!(
        drawn((4, 3), |c| c.outline(c.rect(), W)),
        ["####", "#..#", "####"]
    );
    assert_eq!(
        drawn((5, 5), |c| c.circle((2, 2), 2, W)),
        [".###.", "#...#", "#...#", "#...#", ".###."]
    );
    assert_eq!(
        drawn((5, 3), |c| c.fill_circle((2, 2), 2, W)),
        [".###.", "#####", "#####"]
    );
    assert_eq!(
        drawn((4, 2), |c| c.dither(c.rect(), W, 8)),
        ["#.#.", ".#.#"]
    );
}

#[test]
fn views_move_the_origin_and_clip() {
    let picture = drawn((5, 3), |c| {
        let mut view = c.view(Rect::new(1, 1, 3, 5));
        view.clipped(Rect::new(1, -9, 99, 99))
            .fill(Rect::new(-9, -9, 99, 99), W);
        view.offset((0, 1)).pixel((0, 0), Color::RED);
    });
    assert_eq!(picture, [".....", "..##.", ".o##."]);
}

#[test]
fn sprites_flip_and_turn() {
    let mut source = Canvas::new((3, 3));
    source.line((0, 0), (2, 0), W);
    source.pixel((0, 1), Color::RED);
    let with = |effects| {
        drawn((3, 3), |c| {
            c.draw_with(&source.to_sprite(), (0, 0), effects)
        })
    };
    assert_eq!(with(Effects::NONE.flip_x()), ["###", "..o", "..."]);
    assert_eq!(with(Effects::NONE.flip_y()), ["...", "o..", "###"]);
    assert_eq!(with(Effects::NONE.turn(Degrees(90))), [".o#", "..#", "..#"]);
    assert_eq!(
        with(Effects::NONE.turn(Degrees(-90))),
        ["#..", "#..", "#o."]
    );
    assert_eq!(with(Effects::NONE.silhouette(W)), ["###", "#..", "..."]);
}

#[test]
fn tint_multiplies_and_alpha_blends() {
    let mut canvas = Canvas::new((1, 1));
    canvas.clear(Color::rgb(0, 0, 100));
    let effects = Effects::NONE.tint(Color::rgb(255, 0, 255)).alpha(51);
    canvas.draw_with(
        &Sprite::from_fn((1, 1), |_| Color::rgb(200, 200, 0)),
        (0, 0),
        effects,
    );
    assert_eq!(canvas.get((0, 0)), Some(Color::rgb(40, 0, 80)));
}

#[test]
fn paths_are_crisp_clipped_and_safe_along_the_edge() {
    let line = Path::new().move_to((0.0, 2.5)).line_to((4.0, 2.5));
    let picture = drawn((4, 3), |c| {
        c.clipped(Rect::new(1, 0, 9, 9))
            .stroke_path(&line, 0.0, W, Edges::Crisp)
    });
    assert_eq!(picture, ["....", "....", ".###"]);
    let disc = Path::new().circle((4.0, 4.0), 3.3);
    let soft = |edges| {
        drawn((8, 8), |c| c.fill_path(&disc, W, edges))
            .concat()
            .contains('o')
    };
    assert_eq!([soft(Edges::Crisp), soft(Edges::Smooth)], [false, true]);
}

#[test]
fn borrowed_buffers_keep_their_picture_and_must_fit() {
    let mut words = [0x0011_2233, 0x0044_5566];
    Canvas::with_0rgb(&mut words, (2, 1), |canvas| {
        canvas.pixel((1, 0), Color::hex(0xaabbcc))
    })
    .unwrap();
    assert_eq!(words, [0x0011_2233, 0x00aa_bbcc]);
    assert!(
        Canvas::borrow(&mut [0; 7], (2, 1)).is_err()
            && Canvas::with_0rgb(&mut words, (3, 1), |_| ()).is_err()
    );
}

#[test]
fn png_keeps_every_colour() {
    let sprite = Sprite::from_fn((16, 16), |at| {
        Color::rgb(at.x as u8 * 16, at.y as u8, 7).with_alpha(at.x as u8 * 17)
    });
    assert_eq!(Sprite::from_png(&sprite.to_png()).unwrap(), sprite);
}

fn anywhere() -> impl Strategy<Value = i32> {
    prop_oneof![4 => -30..50, 1 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)]
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn the_blitter_equals_drawing_pixel_by_pixel(seed: u64, x in -12..20, y in -12..20) {
        let mut rng = Rng::new(seed);
        let sprite = Sprite::from_fn((11, 7), |_| Color::hex(rng.next_u64() as u32).with_alpha([0, 255, 255, 255, 90][rng.below(5)]));
        let (mut fast, mut slow, clip) = (Canvas::new((16, 12)), Canvas::new((16, 12)), Rect::new(2, 1, 12, 10));
        fast.clear(Color::BLUE);
        slow.clear(Color::BLUE);
        fast.clipped(clip).draw(&sprite, (x, y));
        Rect::from(sprite.size()).points().for_each(|at| slow.clipped(clip).pixel(at + (x, y), sprite.get(at)));
        prop_assert_eq!(fast.bytes(), slow.bytes());
    }

    #[test]
    fn a_batch_equals_drawing_in_turn(seed: u64) {
        let mut rng = Rng::new(seed);
        let size = [(70, 9), (150, 5), (1500, 70)][rng.below(61) / 30];
        let mut sprite = |size: (i32, i32), alphas: &[u8]| Sprite::from_fn(size, |_| Color::hex(rng.next_u64() as u32).with_alpha(alphas[rng.below(alphas.len())]));
        let sprites = [sprite(size, &[255]), sprite((47, 6), &[0, 255, 255, 255]), sprite((131, 3), &[255]), sprite((3, 3), &[if seed.is_multiple_of(9) { 99 } else { 0 }])];
        let mut place = |i: usize| if i == 0 { (0, rng.below(3) as i32 - 1) } else { (rng.below(200) as i32 - 90, rng.below(14) as i32 - 4) };
        // Over and over, the scene is a crowd, which is drawn from the front.
        let order = [1, 0, 1, 2, 1, 3, 1].repeat(1 + 3 * (seed as usize >> 1 & 1));
        let scene: Vec<_> = order.into_iter().map(|i| (&sprites[i], place(i).into())).collect();
        let (mut fast, mut slow) = (Canvas::new(size), Canvas::new(size));
        let view = fast.rect().inset(seed as i32 & 1);
        fast.view(view).draw_all(&scene);
        scene.iter().for_each(|&(sprite, at)| slow.view(view).draw(sprite, at));
        prop_assert!(fast.bytes() == slow.bytes());
    }

    #[test]
    fn a_row_of_cards_of_any_width_equals_drawing_pixel_by_pixel(width in 1..70, gap in 0..75, x in -40..40, y in -4..8) {
        let card = |blue: u8| Sprite::from_fn((width, 6), |at| Color::rgb(at.x as u8, at.y as u8, blue).with_alpha([90, 255][usize::from(at.y > 0 || at.x > 1)]));
        let (felt, cards) = (Sprite::from_fn((120, 9), |at| Color::rgb(0, at.x as u8, 9)), [1, 2, 3].map(card));
        let row = cards.iter().zip(0..).map(|(card, i)| (card, (x + i * gap, y).into()));
        let scene: Vec<_> = [(&felt, (0, 0).into())].into_iter().chain(row).collect();
        let (mut fast, mut slow) = (Canvas::new((120, 9)), Canvas::new((120, 9)));
        fast.draw_all(&scene);
        for (sprite, corner) in scene {
            Rect::from(sprite.size()).points().for_each(|at| slow.pixel(at + corner, sprite.get(at)));
        }
        prop_assert!(fast.bytes() == slow.bytes());
    }

    #[test]
    fn drawing_anywhere_stays_inside_the_clip([x, y, w, h, dx, dy] in proptest::array::uniform6(anywhere())) {
        let (mut whole, clip, rect) = (Canvas::new((20, 20)), Rect::new(5, 5, 10, 10), Rect::new(x, y, w, h));
        let sprite = &felt320::art::ui()["button"];
        for shift in [(0, 0), (dx, dy)] {
            let mut clipped = whole.clipped(clip);
            let mut canvas = clipped.offset(shift);
            canvas.fill(rect, W);
            canvas.outline(rect, W);
            canvas.rounded_outline(rect, W);
            canvas.dither(rect, W, 9);
            canvas.line((x, y), (w, h), W);
            canvas.circle((x, y), w, W);
            canvas.fill_circle((x, y), h, W);
            canvas.draw(sprite, (x, y));
            canvas.draw_frame(sprite, rect);
            canvas.draw_stretched_with(sprite, rect, Effects::NONE.turn(Degrees(dx)).flip_x());
            canvas.text("Hg", (x, y), Style::body().outline(W).centered());
            canvas.text_in("one two", rect, Style::body().centered());
            canvas.paragraph("one two", rect, Style::body());
            canvas.view(rect).clear(W);
            let path = Path::new().circle((x as f32, y as f32), w as f32);
            canvas.stroke_path(&path, h as f32, W, Edges::Smooth);
        }
        prop_assert!(whole.rect().points().all(|at| clip.contains(at) || whole.get(at) == Some(Color::CLEAR)));
    }
}
