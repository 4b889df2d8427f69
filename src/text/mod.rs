//! Fonts and text. A glyph is rendered once at its size and never scaled.
//!
//! ```
//! use felt320::{Canvas, Color, Rect, text::{Align, Style}};
//!
//! let mut canvas = Canvas::default();
//! canvas.text("Round 2", (4, 4), Style::body().shadow(Color::INK));
//! let rich = Style::body().rich().align(Align::Center);
//! canvas.paragraph("{:heart} Heal {gold}3{/} a turn", Rect::new(10, 20, 60, 40), rich);
//! ```

mod counted;
mod draw;
mod font;
mod markup;
mod numbers;
mod percent;
mod style;
mod typeface;

#[cfg(feature = "rules")]
pub(crate) use counted::capitalised;
pub use counted::counted;
pub use font::Font;
#[cfg(feature = "rules")]
pub(crate) use markup::spelled_out;
pub use markup::{escape, without_markup};
pub use numbers::{Figure, Numbers};
pub use percent::percent;
pub use style::{Align, Style};
#[cfg(all(feature = "svg", not(target_family = "wasm")))]
pub(crate) use typeface::BUILT_IN_FONTS;
pub use typeface::Typeface;
