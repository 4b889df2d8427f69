use felt320::{
    host::Tester,
    input::{Button::*, InputEvent::*},
    prelude::*,
    standard::PlayingCard,
    ui::ListState,
};

#[derive(Default)]
struct Form {
    ui: Ui,
    table: Option<Table<PlayingCard>>,
    presses: u32,
    card_clicks: u32,
    on: bool,
    choice: usize,
    value: i32,
    text: String,
    list: ListState,
    opened: Option<usize>,
    popup: bool,
}

const BUTTON: Rect = Rect::new(140, 175, 30, 13);

impl App for Form {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        let table = self.table.get_or_insert_with(|| {
            let mut table = Table::new(art::standard());
            let hand = table.add(Zone::hand());
            table.show(hand, &PlayingCard::deck()[..1]);
            table
        });
        let (ui, canvas, row) = (&mut self.ui, &mut frame.canvas, |i: i32| {
            Rect::new(4, 4 + 15 * i, 120, 13)
        });
        self.card_clicks += u32::from(
            table
                .update(ui.begin(frame.input, frame.dt), frame.dt, |_| false)
                .is_some(),
        );
        table.draw(canvas);
        self.presses +=
            u32::from(ui.button(canvas, BUTTON, Label::new("Go").shortcut(Key::Char('g'))));
        ui.tooltip("Press me");
        self.presses +=
            100 * u32::from(ui.button(canvas, row(5), Label::new("Off").enabled(false)));
        ui.toggle(canvas, row(0), "Toggle", &mut self.on);
        ui.choice(
            canvas,
            row(1),
            "Choice",
            &[(0, "a"), (1, "b"), (2, "c")],
            &mut self.choice,
        );
        ui.slider(canvas, row(2), "Slider", -5..=5, &mut self.value);
        ui.text_field(canvas, row(3), "Name", &mut self.text, 8);
        let paint =
            |canvas: &mut Canvas, i, rect| canvas.text_in(&format!("row {i}"), rect, Style::body());
        self.opened = ui
            .list(canvas, Rect::new(200, 4, 80, 48), &mut self.list, 50, paint)
            .or(self.opened);
        self.popup |= ui.button(
            &mut canvas.view(Rect::new(200, 100, 60, 20)),
            Rect::new(0, 0, 40, 13),
            "Open",
        );
        if self.popup {
            let inside = ui.popup(canvas, Rect::new(100, 60, 90, 50), "Sure?");
            self.popup = inside.is_some_and(|inside| !ui.button(canvas, inside, "Yes"));
        }
        ui.end(canvas);
        ui.pace() | table.pace()
    }
}

fn form() -> Tester<Form> {
    Tester::new(Form::default())
}

#[test]
fn the_rect_that_is_drawn_is_the_rect_that_is_hit_and_the_ui_comes_first() {
    let mut form = form();
    for at in BUTTON.inset_xy(-1, -1).points() {
        let before = (form.app().presses, form.app().card_clicks);
        form.click_at(at);
        let inside = u32::from(BUTTON.contains(at));
        assert_eq!(
            (form.app().presses, form.app().card_clicks),
            (before.0 + inside, before.1 + 1 - inside),
            "{at:?}"
        );
    }
}

#[test]
fn a_button_fires_on_release_over_it_or_by_its_shortcut_unless_disabled() {
    let mut form = form();
    assert_eq!(form.hover("Go").send([Pressed(Primary)]).app().presses, 0);
    assert_eq!(
        form.move_to((0, 0))
            .send([Released(Primary)])
            .click("Off")
            .app()
            .presses,
        0
    );
    assert_eq!(form.press(Key::Char('g')).app().presses, 1);
}

#[test]
fn the_keyboard_reaches_every_widget() {
    use Key::*;
    let mut form = form();
    for key in [
        Tab,
        Enter,
        Tab,
        Space,
        Down,
        Left,
        Down,
        Right,
        Right,
        Tab,
        Char('g'),
    ] {
        form.press(key);
    }
    form.type_text("hi")
        .press(Tab)
        .press(End)
        .press(Up)
        .press(Enter);
    let Form {
        presses,
        on,
        choice,
        value,
        text,
        opened,
        ..
    } = form.app();
    assert_eq!(
        (*presses, *on, *choice, *value, text.as_str(), *opened),
        (1, true, 2, 2, "hi", Some(48))
    );
}

#[test]
fn the_pointer_works_every_widget() {
    let mut form = form();
    form.click("Toggle")
        .click_at((116, 25))
        .drag_at((100, 40), (300, 40))
        .click("row 2");
    form.send([Wheel(10)]).click("row 11").click("row 11");
    let Form {
        on,
        choice,
        value,
        opened,
        ..
    } = form.app();
    assert_eq!((*on, *choice, *value, *opened), (true, 1, 5, Some(11)));
}

#[test]
fn a_field_edits_by_character_and_takes_a_paste_on_one_line_up_to_its_limit() {
    let mut form = form();
    form.click("Name")
        .type_text("aé日")
        .press(Key::Left)
        .press(Key::Backspace)
        .press(Key::Home)
        .press(Key::Delete);
    assert_eq!(form.app().text, "日");
    assert_eq!(
        form.press(Key::Ctrl('a'))
            .send([Paste("one\r\ntwo\u{1b} three".into())])
            .app()
            .text,
        "one two "
    );
}

#[test]
fn a_popup_keeps_input_from_what_is_beneath_and_can_be_dismissed() {
    let mut form = form();
    form.click("Open").press(Key::Char('g')).press(Key::Right);
    assert!(form.app().popup && !form.press(Key::Enter).app().popup);
    assert!(!form.click("Open").press(Key::Escape).app().popup);
    assert!(!form.click("Open").click_at(BUTTON.center()).app().popup);
    assert_eq!((form.app().presses, form.app().card_clicks), (0, 0));
}

#[test]
fn a_tooltip_comes_after_a_moment_and_then_the_ui_rests() {
    let mut form = form();
    assert!(!form.hover("Go").sees("Press me") && form.settle().sees("Press me"));
}
