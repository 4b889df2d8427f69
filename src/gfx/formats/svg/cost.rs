//! Refusing a drawing that would take too much time or memory, before it is begun.

use crate::{LoadError, Size};
use resvg::usvg::{Group, Node, Paint, Path, Rect, Transform};

/// The most pixels that one file may paint, each counted as often as it is painted over.
const MOST_PAINTED: f32 = 2e9;
/// The most pixels in the layers and pattern tiles that are held at one time.
const MOST_HELD: f32 = 2e8;
/// What a shape costs however small it is, in pixels.
const LEAST: f32 = 1000.0;
/// How many canvases a layer may cover: it reaches two past each side.
const LAYER_REACH: f32 = 25.0;
/// What a step of a filter costs, beside painting its layer once.
const FILTER_STEP: f32 = 10.0;

/// What has been spent on one file so far.
#[derive(Default)]
pub(super) struct Budget {
    painted: f32,
}

/// What something is drawn on.
#[derive(Clone, Copy)]
struct Surface {
    transform: Transform,
    pixels: f32,
    /// The pixels of all the layers that are under it, and its own.
    held: f32,
}

impl Surface {
    fn new(transform: Transform, size: Size) -> Self {
        let pixels = size.area() as f32;
        Self {
            transform,
            pixels,
            held: pixels,
        }
    }

    fn area_of(self, rect: Rect) -> f32 {
        let rect = rect.transform(self.transform);
        rect.map_or(0.0, |rect| rect.width() * rect.height())
    }
}

impl Budget {
    pub fn spend_on_group(
        &mut self,
        group: &Group,
        transform: Transform,
        size: Size,
    ) -> Result<(), LoadError> {
        self.children(group, Surface::new(transform, size))
    }

    pub fn spend_on_node(
        &mut self,
        node: &Node,
        transform: Transform,
        size: Size,
    ) -> Result<(), LoadError> {
        self.node(node, Surface::new(transform, size))
    }

    fn children(&mut self, group: &Group, surface: Surface) -> Result<(), LoadError> {
        let mut children = group.children().iter();
        children.try_for_each(|child| self.node(child, surface))
    }

    fn node(&mut self, node: &Node, mut surface: Surface) -> Result<(), LoadError> {
        let covered = surface.area_of(node.stroke_bounding_box());
        self.painted += LEAST;
        match node {
            Node::Group(group) => {
                surface.transform = surface.transform.pre_concat(group.transform());
                self.layer(group, &mut surface);
            }
            Node::Path(path) => {
                let tiles = tile_pixels(path, surface.transform);
                self.painted += covered.min(surface.pixels) + tiles;
                surface.held += tiles;
            }
            // An embedded picture is decoded each time that it is drawn.
            Node::Image(image) => {
                self.painted += covered.min(surface.pixels);
                self.painted += image.size().width() * image.size().height() * FILTER_STEP;
            }
            Node::Text(_) => {}
        }
        if self.painted > MOST_PAINTED || surface.held > MOST_HELD {
            return Err(LoadError::too_large(
                "its shapes, layers and filters are too many or too large to draw; make the drawing smaller, or export it as a PNG",
            ));
        }
        // These are its clips, masks, patterns and the outlines of its text.
        let mut result = Ok(());
        node.subroots(|root| {
            if result.is_ok() {
                result = self.children(root, surface);
            }
        });
        match node {
            Node::Group(group) => result.and_then(|()| self.children(group, surface)),
            _ => result,
        }
    }

    /// Counts the layer that `group` is drawn on, if it needs one of its own.
    fn layer(&mut self, group: &Group, surface: &mut Surface) {
        if !group.should_isolate() {
            return;
        }
        let filters = group.filters().iter();
        let steps = filters
            .map(|filter| filter.primitives().len())
            .sum::<usize>() as f32;
        let bounds = group.layer_bounding_box().to_rect();
        let pixels = surface.area_of(bounds).min(surface.pixels * LAYER_REACH);
        self.painted += pixels * (1.0 + steps * FILTER_STEP);
        surface.held += pixels * (1.0 + steps);
    }
}

/// The size of the tiles of the patterns that `path` is filled and stroked with.
fn tile_pixels(path: &Path, transform: Transform) -> f32 {
    let fill = path.fill().map(|fill| fill.paint());
    let stroke = path.stroke().map(|stroke| stroke.paint());
    let pixels = |paint: &Paint| match paint {
        Paint::Pattern(pattern) => {
            let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
            pattern.rect().width() * across * pattern.rect().height() * down
        }
        _ => 0.0,
    };
    fill.into_iter().chain(stroke).map(pixels).sum()
}
