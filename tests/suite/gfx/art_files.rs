use crate::Sandbox;
use felt320::{
    Atlas, Canvas, Color, LoadErrorKind, Rect, Size, Sprite,
    gfx::{ArtWatcher, Filter, Palette, PaletteFilter, SpriteCache},
};
use std::{fs, time::Duration};

/// A picture in which every pixel has a colour of its own.
fn card(w: i32, h: i32, blue: u8) -> Sprite {
    Sprite::from_fn((w, h), |at| {
        Color::rgb(at.x as u8 * 9, at.y as u8 * 9, blue)
    })
}

fn names(atlas: &Atlas) -> Vec<&str> {
    atlas.iter().map(|(name, _)| name).collect()
}

#[test]
fn a_folder_is_read_in_natural_order_and_trimmed_and_the_spread_follows_its_width() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("art")).unwrap();
    for (name, pad) in [("c10.PNG", 3), ("c2.png", 5), ("card_back.png", 3)] {
        card(20, 28, 1)
            .cropped(Rect::new(-pad, -2, 32, 32))
            .save(sandbox.path("art").join(name))
            .unwrap();
    }
    fs::write(sandbox.path("art/._c2.png"), "a resource fork").unwrap();
    let atlas = Atlas::load(sandbox.path("art")).unwrap();
    assert_eq!(
        (names(&atlas), atlas.back()),
        (vec!["c2", "c10", "card_back"], &card(20, 28, 1))
    );
    assert_eq!(
        sandbox.json("spreads --art art --cards 2 --json")[0]["width"],
        40
    );
}

#[test]
fn every_sheet_format_gives_the_same_sprites() {
    let (sandbox, mut sheet) = (Sandbox::new(), Canvas::new((9, 6)));
    sheet.draw(&card(4, 6, 1), (0, 0));
    sheet.draw(&card(2, 3, 2), (6, 1));
    sheet.to_sprite().save(sandbox.path("s.png")).unwrap();
    let whole = r#""frame": {"x": 0, "y": 0, "w": 4, "h": 6}"#;
    let cut = r#""frame": {"x": 6, "y": 1, "w": 2, "h": 3}, "trimmed": true, "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 4, "h": 6}"#;
    let xml = r#"<TextureAtlas imagePath="C:\gone\s.png"><SubTexture name="a.png" x="0" y="0" width="4" height="6"/>
        <SubTexture name="b.png" x="6" y="1" width="2" height="3" frameX="-1" frameY="-1" frameWidth="4" frameHeight="6"/></TextureAtlas>"#;
    for (file, text) in [
        ("grid.toml", "\u{feff}[[sheet]]\r\nimage = 's.png'\r\ncell = [4, 6]\r\ngap = 1\r\nnames = ['a', 'b']".to_owned()),
        ("s.json", format!(r#"{{"frames": [{{"filename": "a.ase", {whole}}}, {{"filename": "b.ase", {cut}}}]}}"#)),
        ("hash.json", format!(r#"{{"frames": {{"a": {{{whole}}}, "b": {{{cut}}}}}, "meta": {{"image": "s.png"}}}}"#)),
        ("atlas.xml", xml.to_owned()),
    ] {
        fs::write(sandbox.path(file), text).unwrap();
        let atlas = Atlas::load(sandbox.path(file)).unwrap();
        assert_eq!((names(&atlas), &atlas["a"], &atlas["b"]), (vec!["a", "b"], &card(4, 6, 1), &card(2, 3, 2).cropped(Rect::new(-1, -1, 4, 6))), "{file}");
    }
    fs::write(sandbox.path("s.xml"), r#"<TextureAtlas><SubTexture name="a" x="0" y="0" width="4" height="6" rotated="true"/></TextureAtlas>"#).unwrap();
    assert_eq!(
        Atlas::load(sandbox.path("s.xml")).unwrap()["a"].get((0, 0)),
        card(4, 6, 1).get((3, 0))
    );
    fs::write(
        sandbox.path("bad.toml"),
        "[[sheet]]\nimage = 's.png'\ncell = [4, 6]\nnames = ['a', 'b',\n'c']",
    )
    .unwrap();
    sandbox.fails("spreads --art bad.toml", 1, "bad.toml: line 5: `c`");
}

#[test]
fn any_png_colour_type_is_read_and_an_oversized_one_is_refused_by_its_header() {
    use png::{BitDepth::*, ColorType::*};
    let encode = |size: u32, color, depth, data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size, size);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(vec![0, 0, 0, 255, 255, 255]);
        }
        let _ = encoder.write_header().unwrap().write_image_data(data);
        bytes
    };
    for (color, depth, length) in [
        (Grayscale, One, 1),
        (Grayscale, Sixteen, 2),
        (GrayscaleAlpha, Eight, 2),
        (Indexed, One, 1),
        (Rgb, Sixteen, 6),
        (Rgba, Eight, 4),
    ] {
        assert_eq!(
            Sprite::from_png(&encode(1, color, depth, &vec![255; length]))
                .unwrap()
                .get((0, 0)),
            Color::WHITE
        );
    }
    assert_eq!(
        Sprite::from_png(&encode(60_000, Rgba, Eight, &[]))
            .unwrap_err()
            .kind(),
        LoadErrorKind::TooLarge
    );
}

#[test]
fn art_is_reloaded_and_a_half_written_file_keeps_the_old_picture() {
    let sandbox = Sandbox::new();
    card(4, 6, 1).save(sandbox.path("a.png")).unwrap();
    let mut watcher = ArtWatcher::new(sandbox.path("")).unwrap();
    let mut write = |bytes: &[u8]| {
        fs::write(sandbox.path("a.png"), bytes).unwrap();
        let polls = [(); 3].map(|()| watcher.poll(Duration::from_secs(1)).ok());
        (polls, watcher.atlas()["a"].clone())
    };
    let new = card(5, 7, 2).to_png();
    assert_eq!(
        write(&new[..new.len() / 2]),
        ([Some(false), None, Some(false)], card(4, 6, 1))
    );
    assert_eq!(
        write(&new),
        ([Some(false), Some(true), Some(false)], card(5, 7, 2))
    );
}

#[test]
fn every_palette_format_gives_the_same_colours() {
    let colors = [Color::hex(0), Color::hex(0xff8000)];
    let png = Sprite::from_fn((4, 1), |at| colors[at.x as usize / 2]).to_png();
    let gpl =
        b"GIMP Palette\nName: Two\nColumns: 2\n# note\n  0   0   0\tBlack\n255 128 0 Orange\n";
    for bytes in [
        &gpl[..],
        b"JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n255 128 0\r\n",
        b"\xef\xbb\xbf000000\n\n#FF8000",
        &png,
    ] {
        assert_eq!(Palette::from_bytes(bytes).unwrap().colors(), colors);
    }
    assert_eq!(
        Palette::from_bytes(b"GIMP Palette\n0 0 0\n300 0 0")
            .unwrap_err()
            .line(),
        Some(3)
    );
    assert_eq!(
        Palette::from_bytes(b"#ff8800\n#ff880").unwrap_err().line(),
        Some(2)
    );
    assert_eq!(
        [1, 6, 12].map(|i| Palette::ega().colors()[i]),
        [0x0000aa, 0xaa5500, 0xff5555].map(Color::hex)
    );
}

#[test]
fn a_palette_swaps_and_filters() {
    let cyan = Sprite::from_fn((1, 1), |_| Palette::cga().colors()[1]);
    assert_eq!(
        cyan.swapped(&Palette::cga(), &Palette::green()).get((0, 0)),
        Palette::green().colors()[1]
    );
    let whites = |dither| {
        let mut canvas = Canvas::new((4, 4));
        canvas.clear(Color::hex(0x505050));
        PaletteFilter::new(Palette::new([Color::hex(0), Color::WHITE]).unwrap())
            .dithered(dither)
            .apply(&mut canvas);
        crate::ascii(&canvas).concat().matches('#').count()
    };
    assert!(whites(false) == 0 && (4..=8).contains(&whites(true)));
    let sandbox = Sandbox::new();
    sandbox.ok("spreads --cards 9 --palette cga --dither");
    let picture = Sprite::load(sandbox.path("spreads/spread-09.png")).unwrap();
    assert!(
        Rect::from(Size::SCREEN)
            .points()
            .all(|at| Palette::cga().colors().contains(&picture.get(at)))
    );
}

#[test]
fn scaling_works_in_linear_light_with_no_moire_and_no_dark_fringe() {
    let stripes = Sprite::from_fn((300, 4), |at| {
        if at.x % 2 == 0 {
            Color::WHITE
        } else {
            Color::hex(0)
        }
    });
    let disc = Sprite::from_fn((40, 40), |at| {
        if (at.x - 20).pow(2) + (at.y - 20).pow(2) < 200 {
            Color::WHITE
        } else {
            Color::CLEAR
        }
    });
    for filter in [Filter::Area, Filter::Lanczos] {
        let grey = stripes.scaled((23, 2), filter);
        assert!(
            (2..21).all(|x| grey.get((x, 0)).r.abs_diff(188) <= 7),
            "{filter:?}"
        );
        let small = disc.scaled((13, 13), filter);
        assert!(
            Rect::new(0, 0, 13, 13)
                .points()
                .map(|at| small.get(at))
                .all(|color| color.a == 0 || color.r == 255)
        );
    }
    assert_eq!(
        card(5, 7, 3).scaled((15, 21), Filter::Area),
        card(5, 7, 3).enlarged(3)
    );
}

#[test]
fn the_cache_keeps_to_its_budget_and_drops_what_was_used_longest_ago() {
    let mut cache = SpriteCache::new(3 * 400);
    for key in [1, 2, 3, 1, 4, 1] {
        cache.get_or_make(key, || card(10, 10, 0));
    }
    assert_eq!((cache.made(), cache.bytes()), (4, 1200));
    assert_eq!(
        [1, 2, 3, 4].map(|key| cache.get(&key).is_some()),
        [true, false, true, true]
    );
}

#[test]
fn a_sheet_for_phaser_is_read_and_a_folder_with_no_png_says_so() {
    let sandbox = Sandbox::new();
    assert!(
        Atlas::load(sandbox.path(""))
            .unwrap_err()
            .to_string()
            .contains("no pictures in it")
    );
    card(4, 6, 1).save(sandbox.path("s.png")).unwrap();
    let json = r#"{"textures": [{"image": "s.png", "frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 6}}]}]}"#;
    fs::write(sandbox.path("atlas.json"), json).unwrap();
    assert_eq!(
        Atlas::load(sandbox.path("atlas.json")).unwrap()["a"],
        card(4, 6, 1)
    );
}
