//! One gesture does one thing, in widgets and on the table.

use felt320::{
    host::Tester,
    input::{Button::Primary, InputEvent::*},
    prelude::*,
    standard::PlayingCard,
};
use std::time::Duration;

const PLACE: Rect = Rect::new(20, 20, 60, 13);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Widgets drawn by a function, which notes what was pressed.
struct Widgets<F> {
    ui: Ui,
    time: Duration,
    pressed: Vec<String>,
    draw: F,
}

impl<F: FnMut(&mut Ui, &mut Canvas, Duration, &mut Vec<String>)> App for Widgets<F> {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        self.time += frame.dt;
        self.ui.begin(frame.input, frame.dt);
        (self.draw)(
            &mut self.ui,
            &mut frame.canvas,
            self.time,
            &mut self.pressed,
        );
        self.ui.end(&mut frame.canvas);
        self.ui.pace()
    }
}

fn widgets<F: FnMut(&mut Ui, &mut Canvas, Duration, &mut Vec<String>)>(
    draw: F,
) -> Tester<Widgets<F>> {
    Tester::new(Widgets {
        ui: Ui::new(),
        time: Duration::ZERO,
        pressed: Vec::new(),
        draw,
    })
}

fn button(ui: &mut Ui, canvas: &mut Canvas, rect: Rect, text: &str, pressed: &mut Vec<String>) {
    if ui.button(canvas, rect, Label::new(text).shortcut(Key::Delete)) {
        pressed.push(text.into());
    }
}

#[test]
fn a_double_click_does_not_press_the_button_that_takes_the_first_ones_place() {
    let screen = || {
        widgets(|ui, canvas, _, pressed| {
            let text = if pressed.is_empty() { "Pass" } else { "Take 4" };
            button(ui, canvas, PLACE, text, pressed);
        })
    };
    assert_eq!(screen().double_click("Pass").app().pressed, ["Pass"]);
    let mut scripted = screen();
    assert_eq!(
        scripted.click("Pass").click("Take 4").app().pressed,
        ["Pass", "Take 4"]
    );
    let mut unhurried = screen();
    unhurried
        .in_real_time()
        .click("Pass")
        .advance(ms(600))
        .click("Take 4");
    assert_eq!(unhurried.app().pressed, ["Pass", "Take 4"]);
}

#[test]
fn quick_clicks_on_one_button_each_count_though_its_number_changes() {
    let mut screen = widgets(|ui, canvas, _, pressed| {
        button(
            ui,
            canvas,
            PLACE,
            &format!("More {}", pressed.len()),
            pressed,
        );
    });
    assert_eq!(
        screen.double_click("More 0").app().pressed,
        ["More 0", "More 1"]
    );
}

#[test]
fn a_double_click_neither_answers_nor_dismisses_the_popup_that_it_opens() {
    for frame in [Rect::new(10, 10, 90, 40), Rect::new(150, 90, 90, 40)] {
        let mut screen = widgets(|ui, canvas, _, pressed| {
            button(ui, canvas, PLACE, "Delete", pressed);
            if pressed.len() == 1 {
                match ui.popup(canvas, frame, "") {
                    Some(inside) => button(ui, canvas, inside, "Delete", pressed),
                    None => pressed.push("dismissed".into()),
                }
            }
        });
        assert_eq!(screen.double_click("Delete").app().pressed, ["Delete"]);
    }
}

#[test]
fn a_held_key_presses_once_and_steps_on() {
    let mut value = 0;
    let mut screen = widgets(|ui, canvas, _, pressed| {
        ui.modal("menu");
        button(ui, canvas, PLACE, "Delete", pressed);
        if ui.slider(canvas, PLACE.offset((0, 20)), "Level", 0..=9, &mut value) {
            pressed.push(value.to_string());
        }
    });
    screen
        .hold(Key::Delete)
        .hold(Key::Space)
        .press(Key::Down)
        .hold(Key::Right);
    assert_eq!(
        screen.app().pressed.join(" "),
        "Delete Delete 1 2 3 4 5 6 7 8 9"
    );
}

#[test]
fn a_press_that_was_on_its_way_as_the_prompt_changed_does_nothing() {
    let after = |press: Duration, release: Duration| {
        let mut screen = widgets(|ui, canvas, time, pressed| {
            let text = if time < ms(2000) { "Pass" } else { "Take 4" };
            button(ui, canvas, PLACE, text, pressed);
        });
        screen.in_real_time().press(Key::Char('a')).hover("Pass");
        screen.advance(press).send([Pressed(Primary)]);
        screen.advance(release - press).send([Released(Primary)]);
        screen.app().pressed.join("")
    };
    assert_eq!(after(ms(1800), ms(1900)), "Pass");
    assert_eq!(after(ms(1960), ms(2060)), "");
    assert_eq!(after(ms(2100), ms(2200)), "");
    assert_eq!(after(ms(2500), ms(2600)), "Take 4");
}

#[test]
fn a_shaking_button_keeps_its_clicks_and_its_focus_in_a_popup_too() {
    for in_popup in [false, true] {
        let mut screen = widgets(|ui, canvas, time, pressed| {
            let shake = (time.as_millis() as i32 / 20 % 3, 0);
            if in_popup {
                let _ = ui.popup(canvas, PLACE.inset(-15).offset(shake), "");
            }
            button(ui, canvas, PLACE.offset(shake), "Go", pressed);
        });
        screen.in_real_time().hover("Go");
        for _ in 0..10 {
            screen.send([Pressed(Primary)]).advance(ms(80));
            screen.send([Released(Primary)]).advance(ms(620));
        }
        screen.press(Key::Tab).advance(ms(100)).press(Key::Enter);
        assert_eq!(screen.app().pressed.len(), 11);
    }
}

#[test]
fn a_field_has_its_own_undo_and_a_held_letter_that_opened_it_is_not_typed() {
    let mut text = String::from("Old");
    let mut screen = widgets(|ui, canvas, _, pressed| {
        if ui.button(canvas, PLACE, Label::new("Undo").shortcut(Key::Ctrl('z'))) {
            pressed.push("undo".into());
        }
        let renames = ui.button(
            canvas,
            PLACE.offset((0, 20)),
            Label::new("Rename").shortcut(Key::Char('r')),
        );
        ui.text_field(canvas, PLACE.offset((0, 40)), "Name", &mut text, 9);
        if renames {
            ui.take_focus();
            ui.select_text();
        }
    });
    let letter = || [KeyDown(Key::Char('r')), Text("r".into())];
    screen
        .send(letter())
        .send([Held])
        .send(letter())
        .send([KeyUp(Key::Char('r'))]);
    assert!(screen.is_typing() && screen.find("Old").is_some());
    assert!(screen.type_text("New").find("New").is_some());
    assert!(screen.press(Key::Ctrl('z')).find("Old").is_some());
    assert!(screen.press(Key::CtrlShift('z')).find("New").is_some());
    assert!(screen.app().pressed.is_empty());
}

/// A hand and a pile of backs. A click takes a card away.
struct Taking {
    table: Table<PlayingCard>,
    zones: Vec<Vec<PlayingCard>>,
}

impl App for Taking {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        if let Some(Event::Clicked { zone, index, .. }) =
            self.table.update(frame.input, frame.dt, |_| false)
        {
            self.zones[zone].remove(index);
        }
        self.table.show_all(&self.zones);
        self.table.draw(&mut frame.canvas);
        self.table.pace()
    }
}

fn taking() -> Tester<Taking> {
    let mut table = Table::new(art::standard());
    table.add(Zone::hand());
    table.add(Zone::pile((9, 9)).face_down());
    let deck = PlayingCard::deck();
    let zones = vec![deck[..7].to_vec(), deck[7..17].to_vec()];
    Tester::new(Taking { table, zones })
}

fn counts(screen: &Tester<Taking>) -> [usize; 2] {
    [0, 1].map(|zone| screen.app().zones[zone].len())
}

#[test]
fn a_double_click_takes_one_card_from_a_hand_and_two_from_a_pile() {
    assert_eq!(counts(taking().double_click("clubs-4")), [6, 10]);
    assert_eq!(counts(taking().double_click("pile")), [7, 8]);
    let mut scripted = taking();
    let at = scripted.find("clubs-4").unwrap();
    assert_eq!(counts(scripted.click_at(at).click_at(at)), [5, 10]);
}

#[test]
fn a_held_or_bouncing_key_takes_one_card() {
    assert_eq!(counts(taking().press(Key::Right).hold(Key::Enter)), [6, 10]);
    let mut screen = taking();
    screen.press(Key::Right).in_real_time().press(Key::Enter);
    assert_eq!(counts(screen.advance(ms(100)).press(Key::Enter)), [6, 10]);
    assert_eq!(counts(screen.advance(ms(400)).press(Key::Enter)), [5, 10]);
}
