//! The framebuffer: owned or borrowed bytes, with clipped and offset views onto them.

use super::{Color, Sprite, color::Pixel};
use crate::{Point, Rect, Size};

/// A buffer's length does not match the size given for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {size} picture has {} pixels, but the buffer holds {bytes} bytes, at four a pixel", size.area())]
pub struct BufferSizeError {
    pub(super) size: Size,
    pub(super) bytes: usize,
}

enum Storage<'a> {
    Owned(Vec<Pixel>),
    Borrowed(&'a mut [Pixel]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagKind {
    Text,
    Widget,
    Card,
    /// A popup, which puts all that came before it out of reach.
    Cover,
}

/// Something that was drawn, and a point at which a test can click it.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub kind: TagKind,
    pub name: String,
    pub point: Point,
}

/// An RGBA8 picture to draw on, premultiplied like `tiny-skia`'s. An opaque one, the usual case,
/// is plain RGBA as `pixels` wants it.
///
/// ```
/// use felt320::{Canvas, Color, Rect};
///
/// let mut frame = vec![0; 320 * 200 * 4];
/// let mut canvas = Canvas::borrow(&mut frame, (320, 200))?;
/// canvas.fill(Rect::new(-5, -5, 6, 6), Color::rgb(1, 2, 3));
/// assert_eq!(frame[..8], [1, 2, 3, 255, 0, 0, 0, 0]);
/// # Ok::<(), felt320::gfx::BufferSizeError>(())
/// ```
pub struct Canvas<'a> {
    storage: Storage<'a>,
    /// The whole buffer.
    pub(super) buffer: Size,
    /// This view, and the part of it that may be drawn on, in the buffer's coordinates.
    pub(super) view: Rect,
    pub(super) clip: Rect,
    /// The part of the buffer that the app takes for its whole screen, and the pointer counts from.
    screen: Rect,
    tags: Option<&'a mut Vec<Tag>>,
    /// Where the host learns that a text field has the focus.
    typing: Option<&'a mut bool>,
    /// Set for a frame that nobody will see: it behaves as usual but changes no pixel.
    pub(crate) blind: bool,
}

impl Default for Canvas<'static> {
    fn default() -> Self {
        Self::new(Size::SCREEN)
    }
}

impl Canvas<'static> {
    /// The longest side of an owned canvas, and of a picture that is loaded.
    pub const MAX_SIDE: i32 = 16_384;

    /// A transparent canvas. Each side is held to `0..=`[`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(size: impl Into<Size>) -> Self {
        let size = size.into();
        let size = Size::new(
            size.w.clamp(0, Self::MAX_SIDE),
            size.h.clamp(0, Self::MAX_SIDE),
        );
        Self::over(Storage::Owned(vec![[0; 4]; size.area()]), size)
    }
}

impl<'a> Canvas<'a> {
    fn over(storage: Storage<'a>, size: Size) -> Self {
        let size = Size::new(size.w.max(0), size.h.max(0));
        Self {
            storage,
            buffer: size,
            view: size.into(),
            clip: size.into(),
            screen: size.into(),
            tags: None,
            typing: None,
            blind: false,
        }
    }

    /// A canvas over the caller's RGBA bytes, keeping the picture that they hold.
    pub fn borrow(rgba: &'a mut [u8], size: impl Into<Size>) -> Result<Self, BufferSizeError> {
        let (size, bytes) = (size.into(), rgba.len());
        match rgba.as_chunks_mut() {
            (pixels, []) if pixels.len() == size.area() => {
                Ok(Self::over(Storage::Borrowed(pixels), size))
            }
            _ => Err(BufferSizeError { size, bytes }),
        }
    }

    /// Lets `draw` paint over a `0x00RRGGBB` buffer, as `softbuffer` and `minifb` have, in place.
    pub fn with_0rgb<T>(
        buffer: &mut [u32],
        size: impl Into<Size>,
        draw: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> Result<T, BufferSizeError> {
        let size = size.into();
        if buffer.len() != size.area() {
            return Err(BufferSizeError {
                size,
                bytes: buffer.len() * 4,
            });
        }
        buffer
            .iter_mut()
            .for_each(|word| *word = (*word << 8 | 255).to_be());
        let result = draw(&mut Canvas::over(
            Storage::Borrowed(bytemuck::cast_slice_mut(buffer)),
            size,
        ));
        buffer
            .iter_mut()
            .for_each(|word| *word = u32::from_be(*word) >> 8);
        Ok(result)
    }

    /// The size of this canvas or view.
    pub fn size(&self) -> Size {
        self.view.size()
    }

    /// A rectangle of that size at the origin.
    pub fn rect(&self) -> Rect {
        self.size().into()
    }

    /// A view in which `rect`'s corner is the origin, and nothing outside `rect` is drawn.
    pub fn view(&mut self, rect: Rect) -> Canvas<'_> {
        let mut canvas = self.clipped(rect);
        canvas.view = rect.offset(canvas.view.corner());
        canvas
    }

    /// A view with the same coordinates, in which nothing outside `rect` is drawn.
    pub fn clipped(&mut self, rect: Rect) -> Canvas<'_> {
        let clip = self.to_buffer(rect);
        let pixels = match &mut self.storage {
            Storage::Owned(pixels) => pixels.as_mut_slice(),
            Storage::Borrowed(pixels) => pixels,
        };
        let (buffer, view, tags) = (self.buffer, self.view, self.tags.as_deref_mut());
        Canvas {
            storage: Storage::Borrowed(pixels),
            buffer,
            view,
            clip,
            screen: self.screen,
            tags,
            typing: self.typing.as_deref_mut(),
            blind: self.blind,
        }
    }

    /// A view with the same clipping, in which everything is drawn moved by `by`.
    pub fn offset(&mut self, by: impl Into<Point>) -> Canvas<'_> {
        let mut canvas = self.clipped(self.visible());
        canvas.view = canvas.view.offset(by);
        canvas
    }

    /// The part that drawing can change. A game may skip work that lies outside it.
    pub fn visible(&self) -> Rect {
        Rect::at(self.clip.corner() - self.view.corner(), self.clip.size())
    }

    /// The colour at `point`, unless it is clipped.
    pub fn get(&self, point: impl Into<Point>) -> Option<Color> {
        let at = point.into() + self.view.corner();
        self.clip
            .contains(at)
            .then(|| Color::from_pixel(self.pixels()[self.index(at)]))
    }

    /// The whole buffer's bytes, also for a view.
    pub fn bytes(&self) -> &[u8] {
        self.pixels().as_flattened()
    }

    /// The same, to change: for another library to draw on, say.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.pixels_mut().as_flattened_mut()
    }

    /// A copy of what is [visible](Self::visible), to draw elsewhere or save.
    pub fn to_sprite(&self) -> Sprite {
        let mut pixels = Vec::with_capacity(self.clip.size().area());
        for y in (self.clip.y..self.clip.bottom()).filter(|_| !self.clip.is_empty()) {
            pixels.extend_from_slice(
                &self.pixels()[self.index(Point::new(self.clip.x, y))..][..self.clip.w as usize],
            );
        }
        Sprite::from_pixels(self.clip.size(), pixels)
    }

    pub(crate) fn pixels(&self) -> &[Pixel] {
        match &self.storage {
            Storage::Owned(pixels) => pixels,
            Storage::Borrowed(pixels) => pixels,
        }
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Pixel] {
        match &mut self.storage {
            Storage::Owned(pixels) => pixels,
            Storage::Borrowed(pixels) => pixels,
        }
    }

    pub(super) fn index(&self, in_buffer: Point) -> usize {
        in_buffer.y as usize * self.buffer.w as usize + in_buffer.x as usize
    }

    #[cfg(feature = "gif")]
    pub(crate) fn buffer_size(&self) -> Size {
        self.buffer
    }

    pub(crate) fn origin(&self) -> Point {
        self.view.corner()
    }

    pub(crate) fn to_buffer(&self, rect: Rect) -> Rect {
        rect.offset(self.view.corner()).intersection(self.clip)
    }

    /// A [view](Self::view) that an app can take for its whole screen.
    pub(crate) fn screen_in(&mut self, rect: Rect) -> Canvas<'_> {
        let mut canvas = self.view(rect);
        canvas.screen = canvas.view;
        canvas
    }

    /// The whole screen, in this view's coordinates.
    pub(crate) fn screen(&self) -> Rect {
        self.screen.offset(Point::ZERO - self.origin())
    }

    /// Where this view's origin is, as the pointer counts.
    pub(crate) fn origin_on_screen(&self) -> Point {
        self.origin() - self.screen.corner()
    }

    /// What shows of `rect`, as the pointer counts.
    pub(crate) fn to_screen(&self, rect: Rect) -> Rect {
        self.to_buffer(rect)
            .offset(Point::ZERO - self.screen.corner())
    }

    /// The unclipped part of each row of `rect`, with the position of its first pixel.
    pub(crate) fn rows(&mut self, rect: Rect) -> impl Iterator<Item = (Point, &mut [Pixel])> {
        let area = self.to_buffer(rect);
        let area = if area.is_empty() || self.blind {
            Rect::default()
        } else {
            area
        };
        let (first, stride) = (
            area.corner() - self.view.corner(),
            self.buffer.w.max(1) as usize,
        );
        let rows = self.pixels_mut()[area.y as usize * stride..].chunks_exact_mut(stride);
        rows.zip(0..area.h).map(move |(row, dy)| {
            (
                first + (0, dy),
                &mut row[area.x as usize..][..area.w as usize],
            )
        })
    }

    /// A view for one frame of a host. It lists in `tags` the text, widgets and cards that are
    /// drawn, and sets `typing` if a text field has the focus.
    pub(crate) fn reporting<'b>(
        &'b mut self,
        tags: Option<&'b mut Vec<Tag>>,
        typing: &'b mut bool,
    ) -> Canvas<'b> {
        Canvas {
            tags,
            typing: Some(typing),
            ..self.clipped(self.visible())
        }
    }

    pub(crate) fn want_keyboard(&mut self) {
        if let Some(typing) = &mut self.typing {
            **typing = true;
        }
    }

    /// Puts all that has been drawn out of a test's reach, as a popup does.
    pub(crate) fn hide_tags(&mut self) {
        self.tag(TagKind::Cover, "", self.visible().center());
    }

    pub(crate) fn is_tagging(&self) -> bool {
        self.tags.is_some()
    }

    pub(crate) fn tag(&mut self, kind: TagKind, name: &str, point: Point) {
        let point = point + self.view.corner();
        if let Some(tags) = self.tags.as_mut().filter(|_| self.clip.contains(point)) {
            tags.push(Tag {
                kind,
                name: name.to_owned(),
                point,
            });
        }
    }
}
