//! A frame of twenty cards in each pixel format, in turns with the same frame on an RGBA canvas.

use felt320::{
    gfx::{Compositor, Framebuffer, Palette, PixelFormat},
    prelude::*,
    table::Unique,
};
use std::{error::Error, hint::black_box, time::Instant};

const TURNS: usize = 41;
const FRAMES: u32 = 300;

/// Microseconds a frame.
fn time(mut frame: impl FnMut()) -> f64 {
    let began = Instant::now();
    (0..FRAMES).for_each(|_| frame());
    began.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut table = Table::<Unique<&str>>::new(art::last_card());
    let hand = table.add(Zone::hand());
    let names = art::last_card().iter().step_by(2).take(20);
    table.show(hand, names.map(|(name, _)| Unique::new(name)));
    let pictures = art::last_card().iter().map(|(_, sprite)| sprite);
    let palette = Palette::fitted(pictures.chain([art::felt()]), &[], 256).ok_or("no colours")?;
    let indexed = PixelFormat::Indexed {
        palette: palette.colors(),
        usable: 0..=(palette.colors().len() - 1) as u8,
    };
    let formats = [
        ("indexed", indexed),
        ("BGRA", PixelFormat::Bgra),
        ("RGB565", PixelFormat::Rgb565),
    ];
    let (mut canvas, mut compositor) = (Canvas::default(), Compositor::new());
    for (name, format) in formats {
        let mut scene = vec![0; 320 * 200 * format.bytes_per_pixel()];
        let mut target = Framebuffer::new(&mut scene, Size::SCREEN, format.clone())?;
        compositor.draw(&mut target, |canvas| canvas.draw(art::felt(), (0, 0)));
        let mut screen = scene.clone();
        for whose in ["the host's", "our"] {
            let (mut rgba, mut other, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
            for turn in 0..TURNS {
                rgba.push(time(|| {
                    canvas.draw(art::felt(), (0, 0));
                    table.draw(black_box(&mut canvas));
                }));
                other.push(time(|| {
                    if whose != "our" {
                        screen.copy_from_slice(&scene);
                    }
                    let target =
                        Framebuffer::new(black_box(&mut screen), Size::SCREEN, format.clone());
                    compositor.draw(&mut target.expect("it was one before"), |canvas| {
                        if whose == "our" {
                            canvas.draw(art::felt(), (0, 0));
                        }
                        table.draw(canvas);
                    });
                }));
                ratios.push(other[turn] / rgba[turn]);
            }
            let (other, rgba, ratio) = (median(other), median(rgba), median(ratios));
            println!(
                "{name}, on {whose} background: {other:.1} us against {rgba:.1}, {ratio:.2} times"
            );
        }
    }
    Ok(())
}
