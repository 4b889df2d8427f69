//! A hand of cards over a macroquad scene.

use felt320::{Canvas, Input, Point, art, input, table};
use macroquad::prelude::*;
use std::time::Duration;

const SCALE: f32 = 3.0;
const HAND: &str = "red-7 blue-2 green-skip yellow-9 wild red-draw-two blue-5";

fn window() -> Conf {
    Conf {
        window_title: "felt320 in macroquad".into(),
        window_width: 960,
        window_height: 600,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut table = table::Table::new(art::last_card());
    table.add(table::Zone::hand().reorderable());
    let pile = table.add(table::Zone::pile((136, 55)));
    let mut zones = vec![HAND.split(' ').map(table::Unique::new).collect(), vec![]];
    let (mut poller, mut input) = (input::Poller::new(), Input::new());
    let mut layer = Canvas::default();
    let texture = Texture2D::from_rgba8(320, 200, layer.bytes());
    texture.set_filter(FilterMode::Nearest);
    loop {
        let at = Vec2::from(mouse_position()) / SCALE;
        let is_down = is_mouse_button_down(MouseButton::Left);
        poller.pointer(Some(Point::new(at.x as i32, at.y as i32)));
        poller.button(input::Button::Primary, is_down);
        let dt = Duration::from_secs_f32(get_frame_time());
        input.end_frame();
        poller.events(dt).for_each(|event| input.push(event));
        if let Some(table::Event::Dropped(drop)) = table.update(&input, dt, |to| to.to == pile) {
            drop.apply(&mut zones);
        }
        table.show_all(&zones);

        clear_background(Color::from_hex(0x395c98));
        draw_rectangle(0.0, 360.0, 960.0, 240.0, Color::from_hex(0x8b4852));
        draw_rectangle(750.0, 60.0, 90.0, 90.0, Color::from_hex(0xe9c35b));
        layer.clear(felt320::Color::CLEAR);
        table.draw(&mut layer);
        texture.update_from_bytes(320, 200, &layer.to_sprite().to_rgba());
        let stretch = DrawTextureParams {
            dest_size: Some(vec2(320.0, 200.0) * SCALE),
            ..Default::default()
        };
        draw_texture_ex(&texture, 0.0, 0.0, WHITE, stretch);
        next_frame().await;
    }
}
