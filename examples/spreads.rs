//! The twenty screenshots, from the layout arithmetic and a canvas alone.

use felt320::{Canvas, art, layout::Spread};
use std::{io, path::Path};

pub fn write_spreads(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    for count in 1..=20 {
        let hand = Spread::default().measure(count);
        let mut canvas = Canvas::default();
        canvas.draw(art::felt(), (0, 0));
        let faces = art::last_card().iter().step_by(2).take(count);
        for (i, (_, face)) in faces.enumerate() {
            canvas.draw(face, hand.position(i));
        }
        let file = folder.join(format!("spread-{count:02}.png"));
        canvas.to_sprite().save(file)?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    write_spreads(Path::new("spreads"))
}
