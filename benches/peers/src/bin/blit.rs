//! Two scenes drawn by felt320, SDL2 and pixman in turns, checked to give the same pixels.

use felt320::{Canvas, Point, Sprite, art, layout::Spread};
use std::{ffi::c_void, hint::black_box, ptr::null_mut, time::Instant};

type Handle = *mut c_void;
type Scene<'a> = [(&'a Sprite, Point)];
type Painter<'a> = Box<dyn FnMut() + 'a>;

#[link(name = "SDL2")]
unsafe extern "C" {
    fn SDL_CreateRGBSurfaceFrom(
        pixels: *mut u32,
        w: i32,
        h: i32,
        depth: i32,
        pitch: i32,
        r: u32,
        g: u32,
        b: u32,
        a: u32,
    ) -> Handle;
    fn SDL_SetColorKey(surface: Handle, on: i32, key: u32) -> i32;
    fn SDL_SetSurfaceRLE(surface: Handle, on: i32) -> i32;
    fn SDL_UpperBlit(from: Handle, part: Handle, to: Handle, place: *mut [i32; 4]) -> i32;
}

#[link(name = "pixman-1")]
unsafe extern "C" {
    fn pixman_image_create_bits(format: u32, w: i32, h: i32, bits: *mut u32, stride: i32)
    -> Handle;
    fn pixman_image_composite32(
        op: u32,
        from: Handle,
        mask: Handle,
        to: Handle,
        sx: i32,
        sy: i32,
        mx: i32,
        my: i32,
        x: i32,
        y: i32,
        w: i32,
        h: i32,
    );
}

/// Pixels that live as long as the program, for the C libraries to keep.
fn leaked(rgba: &[u8]) -> *mut u32 {
    rgba.as_chunks()
        .0
        .iter()
        .map(|&pixel| u32::from_ne_bytes(pixel))
        .collect::<Vec<_>>()
        .leak()
        .as_mut_ptr()
}

/// Each different sprite as one image of a peer's, in the scene's order.
fn images(scene: &Scene, make: impl Fn(*mut u32, i32, i32, bool) -> Handle) -> Vec<Handle> {
    let image = |(i, (sprite, _)): (usize, &(&Sprite, Point))| {
        make(
            leaked(&sprite.to_rgba()),
            sprite.size().w,
            sprite.size().h,
            i == 0,
        )
    };
    scene.iter().enumerate().map(image).collect()
}

fn sdl<'a>(scene: &'a Scene, frame: *mut u32) -> Painter<'a> {
    // SAFETY: every buffer is leaked and has the size that is given for it.
    let surface = |bits, w: i32, h, opaque: bool| unsafe {
        let surface = SDL_CreateRGBSurfaceFrom(bits, w, h, 32, w * 4, 0xff, 0xff00, 0xff_0000, 0);
        if !opaque {
            SDL_SetColorKey(surface, 1, 0);
            SDL_SetSurfaceRLE(surface, 1);
        }
        surface
    };
    let (target, images) = (surface(frame, 320, 200, true), images(scene, surface));
    Box::new(move || {
        for (&image, (_, at)) in images.iter().zip(scene) {
            // SAFETY: both surfaces were made above.
            unsafe { SDL_UpperBlit(image, null_mut(), target, &mut [at.x, at.y, 0, 0]) };
        }
    })
}

fn pixman<'a>(scene: &'a Scene, frame: *mut u32) -> Painter<'a> {
    const A8B8G8R8: u32 = 0x2003_8888;
    const SOURCE_OR_OVER: [u32; 2] = [1, 3];
    // SAFETY: as for SDL.
    let image =
        |bits, w: i32, h, _| unsafe { pixman_image_create_bits(A8B8G8R8, w, h, bits, w * 4) };
    let (target, images) = (image(frame, 320, 200, true), images(scene, image));
    Box::new(move || {
        for (i, (&image, (sprite, at))) in images.iter().zip(scene).enumerate() {
            let (op, size) = (SOURCE_OR_OVER[i.min(1)], sprite.size());
            // SAFETY: both images were made above.
            unsafe {
                pixman_image_composite32(
                    op,
                    image,
                    null_mut(),
                    target,
                    0,
                    0,
                    0,
                    0,
                    at.x,
                    at.y,
                    size.w,
                    size.h,
                )
            };
        }
    })
}

fn measure(title: &str, scene: &Scene) {
    let frame = leaked(&[0; 320 * 200 * 4]);
    // SAFETY: the painters run one at a time, and each slice is dropped before the next runs.
    let bytes = || unsafe { std::slice::from_raw_parts_mut(frame.cast::<u8>(), 320 * 200 * 4) };
    let canvas = || Canvas::borrow(black_box(bytes()), (320, 200)).expect("the size fits");
    let mut painters: [(&str, Painter, Vec<f64>); 5] = [
        (
            "draw_all",
            Box::new(|| canvas().draw_all(scene)),
            Vec::new(),
        ),
        (
            "draw",
            Box::new(|| {
                scene
                    .iter()
                    .for_each(|&(sprite, at)| canvas().draw(sprite, at))
            }),
            Vec::new(),
        ),
        ("SDL2", sdl(scene, frame), Vec::new()),
        ("pixman", pixman(scene, frame), Vec::new()),
        (
            "background",
            Box::new(|| canvas().draw(scene[0].0, Point::ZERO)),
            Vec::new(),
        ),
    ];
    let pictures = painters.each_mut().map(|(_, paint, _)| {
        bytes().fill(0);
        paint();
        bytes()
            .chunks(4)
            .flat_map(|pixel| pixel[..3].to_vec())
            .collect::<Vec<u8>>()
    });
    assert!(
        pictures[..4].iter().all(|picture| *picture == pictures[0]),
        "the pictures differ"
    );
    for _ in 0..101 {
        for (_, paint, times) in &mut painters {
            let started = Instant::now();
            (0..100).for_each(|_| paint());
            times.push(started.elapsed().as_secs_f64() * 1e4);
        }
    }
    let medians = painters.map(|(name, _, mut times)| {
        times.sort_by(f64::total_cmp);
        (name, times[times.len() / 2])
    });
    let cells: Vec<String> = medians
        .iter()
        .map(|(name, time)| format!("{name} {time:.1}"))
        .collect();
    println!(
        "{title} (µs): {}; ratio {:.2}",
        cells.join(", "),
        medians[2].1.min(medians[3].1) / medians[0].1
    );
}

fn main() {
    // Twins get pixels of their own, so that no library gains from seeing the same card twice.
    let faces = (0..2).flat_map(|_| art::last_card().iter().take(54));
    let cards: Vec<Sprite> = faces
        .map(|(_, face)| face.cropped(face.size().into()))
        .collect();
    let scene = |count: usize, place: &dyn Fn(usize) -> Point| {
        let cards = cards
            .iter()
            .take(count)
            .enumerate()
            .map(|(i, card)| (card, place(i)));
        [(art::felt(), Point::ZERO)]
            .into_iter()
            .chain(cards)
            .collect::<Vec<_>>()
    };
    measure(
        "20 cards",
        &scene(20, &|i| Spread::default().measure(20).position(i)),
    );
    measure(
        "108 cards",
        &scene(108, &|i| {
            Point::new(53 * i as i32 % 273, 37 * i as i32 % 127)
        }),
    );
}
