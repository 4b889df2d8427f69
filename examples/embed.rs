//! A game with its own `winit` and `pixels` loop and its own picture, with a hand of cards on top.
//! Slimes creep towards the tower. Drag a card onto one: it is beaten by its number or more.

use felt320::{
    app::Scaling,
    host::{Viewport, winit_030::Adapter},
    prelude::*,
    standard::PlayingCard,
};
use pixels::{Pixels, SurfaceTexture};
use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

struct Slime {
    lane: ZoneId,
    x: f32,
    strength: u8,
}

pub struct Siege {
    table: Table<PlayingCard>,
    hand: ZoneId,
    cards: Vec<PlayingCard>,
    slimes: Vec<Slime>,
    rng: Rng,
    pub beaten: u32,
}

impl Siege {
    pub fn new(seed: u64) -> Self {
        let (mut table, mut rng) = (Table::new(art::standard()), Rng::new(seed));
        let hand = table.add(Zone::hand());
        // A lane shows no cards. It is only somewhere to drop them.
        let slimes = [60, 95, 130].map(|y| Slime {
            lane: table.add(Zone::grid(Rect::new(50, y, 270, 35)).named("lane")),
            x: 240.0 + rng.below(60) as f32,
            strength: 2 + rng.below(6) as u8,
        });
        let cards = PlayingCard::shuffled(seed);
        Self {
            table,
            hand,
            cards,
            slimes: slimes.into(),
            rng,
            beaten: 0,
        }
    }

    pub fn update(&mut self, input: &Input, dt: Duration) {
        let beats = |drop: &Move<PlayingCard>, slime: &Slime| {
            slime.lane == drop.to && drop.card.rank >= slime.strength
        };
        let rule = |drop: &Move<_>| self.slimes.iter().any(|slime| beats(drop, slime));
        let event = self.table.update(input, dt, rule);
        for slime in &mut self.slimes {
            slime.x -= dt.as_secs_f32() * (6 + self.beaten) as f32;
            match &event {
                Some(Event::Dropped(drop)) if beats(drop, slime) => {
                    self.cards[drop.from_index..].rotate_left(1);
                    self.beaten += 1;
                }
                _ if slime.x < 50.0 => self.beaten = 0,
                _ => continue,
            }
            (slime.x, slime.strength) = (330.0, 1 + self.rng.below(9) as u8);
        }
        self.table.show(self.hand, &self.cards[..5]);
    }

    pub fn draw(&mut self, rgba: &mut [u8]) -> Result<(), Box<dyn Error>> {
        // The game's own picture, painted its own way.
        for (i, pixel) in rgba.chunks_exact_mut(4).enumerate() {
            let (x, y) = (i % 320, i / 320);
            let tower =
                (14..46).contains(&x) && y < 165 && (y > 34 || (y > 28 && (x + 2) % 12 < 8));
            let mortar = y % 6 == 0 || (x + y / 6 * 5) % 10 == 0;
            pixel.copy_from_slice(&match y {
                _ if tower && mortar => [70, 62, 96, 255],
                _ if tower => [112, 104, 140, 255],
                0..60 => [40 + y as u8 / 6 * 14, 44 + y as u8 / 6 * 7, 110, 255],
                _ if (y - 60) / 35 % 2 == 0 => [62, 112, 68, 255],
                _ => [52, 98, 62, 255],
            });
        }
        let mut canvas = Canvas::borrow(rgba, (320, 200))?;
        let label = Style::title().outline(Color::INK).centered();
        for (slime, y) in self.slimes.iter().zip([82, 117, 152]) {
            let at = Point::new(slime.x as i32, y + slime.x as i32 / 2 % 2);
            let mut above_ground = canvas.clipped(Rect::new(0, 0, 320, y + 8));
            above_ground.fill_circle(at, 13, Color::INK);
            above_ground.fill_circle(at, 12, Color::LIME);
            canvas.text(&slime.strength.to_string(), at - (0, 5), label);
        }
        canvas.text(&format!("Beaten {}", self.beaten), (160, 8), label);
        self.table.draw(&mut canvas);
        Ok(())
    }
}

struct Shell {
    game: Siege,
    screen: Option<(Arc<Window>, Pixels<'static>)>,
    adapter: Adapter,
    input: Input,
    last_frame: Instant,
}

impl Shell {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let attributes = Window::default_attributes()
            .with_title("Siege")
            .with_inner_size(PhysicalSize::new(960, 600));
        let window = Arc::new(
            events.create_window(attributes.with_min_inner_size(PhysicalSize::new(320, 200)))?,
        );
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        self.screen = Some((window, Pixels::new(320, 200, surface)?));
        Ok(())
    }

    fn handle(
        &mut self,
        events: &ActiveEventLoop,
        event: WindowEvent,
    ) -> Result<(), Box<dyn Error>> {
        let Some((window, pixels)) = &mut self.screen else {
            return Ok(());
        };
        let size = window.inner_size();
        let viewport = Viewport::new(
            (320, 200),
            (size.width as i32, size.height as i32),
            Scaling::Integer,
        );
        self.adapter
            .translate(&event, &viewport, |event| self.input.push(event));
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                pixels.resize_surface(size.width, size.height)?
            }
            WindowEvent::RedrawRequested => {
                let dt = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
                self.game
                    .update(&self.input, dt.min(Duration::from_millis(100)));
                self.input.end_frame();
                self.game.draw(pixels.frame_mut())?;
                pixels.render()?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.open(events)
            .unwrap_or_else(|error| stop(events, &*error));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle(events, event)
            .unwrap_or_else(|error| stop(events, &*error));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let due = self.last_frame + Duration::from_millis(16);
        match &self.screen {
            Some((window, _)) if Instant::now() >= due => window.request_redraw(),
            _ => events.set_control_flow(ControlFlow::WaitUntil(due)),
        }
    }
}

fn stop(events: &ActiveEventLoop, error: &dyn Error) {
    eprintln!("{error}");
    events.exit();
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut shell = Shell {
        game: Siege::new(felt320::host::random_seed()),
        screen: None,
        adapter: Adapter::new().with_fingers(),
        input: Input::new(),
        last_frame: Instant::now(),
    };
    Ok(EventLoop::new()?.run_app(&mut shell)?)
}
