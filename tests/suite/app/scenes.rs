//! The stack of scenes, and what reaches them through the frame.

use felt320::{
    app::{Request, Speed},
    game_prelude::*,
    host::{Runner, Tester},
    input::InputEvent,
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::Wake,
    time::Duration,
};

const MENU: Rect = Rect::new(100, 20, 100, 160);

/// A scene that can do anything to the stack. The state lists the results that have come back.
struct Room(u32);

impl Scene<Vec<u32>> for Room {
    fn enter(&mut self, _frame: &mut Frame, stage: &mut Stage<Vec<u32>>) {
        let result = stage.result::<u32>();
        stage.state.extend(result);
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Vec<u32>>) {
        frame.canvas.clear(Color::INK);
        let words = format!("Room {}, {:?}", self.0, frame.preferences().speed);
        frame.canvas.text(&words, (0, 0), Style::body());
        let items = ["Push", "Replace", "Pop", "Guest", "Options", "Close"];
        match stage.ui.menu(&mut frame.canvas, MENU, items) {
            Some("Push") => stage.push(Room(self.0 + 1)),
            Some("Replace") => stage.replace(Room(self.0 + 10)),
            Some("Pop") => stage.pop_with(self.0),
            Some("Guest") => {
                stage.push_app(Box::new(rooms(70).with_size((400, 250))) as Box<dyn App>)
            }
            Some("Options") => stage.push(Options::new()),
            Some(_) => frame.close(),
            None => {}
        }
    }

    fn may_close(&mut self, stage: &mut Stage<Vec<u32>>) -> bool {
        if self.0 == 2 {
            stage.notify("Room two objects");
        }
        self.0 != 2
    }
}

fn rooms(first: u32) -> Scenes<Vec<u32>> {
    Scenes::new(Vec::new(), Room(first))
}

#[test]
fn scenes_are_pushed_replaced_and_popped_with_results() {
    let mut game = Tester::new(rooms(0));
    assert!(
        game.click("Push")
            .click("Push")
            .click("Replace")
            .sees("Room 12")
    );
    assert!(game.click("Pop").sees("Room 1,"));
    assert!(game.click("Pop").sees("Room 0,"));
    assert_eq!(game.app().stage().state, [12, 1]);
    assert_eq!(game.click("Pop").pace(), Pace::Quit);
}

#[test]
fn a_double_click_changes_scene_once() {
    assert!(Tester::new(rooms(0)).double_click("Push").sees("Room 1,"));
}

#[test]
fn closing_is_not_going_back_and_any_scene_may_object() {
    assert_eq!(
        Tester::new(rooms(0)).click("Push").click("Close").pace(),
        Pace::Quit
    );
    let mut game = Tester::new(rooms(2));
    assert_ne!(game.click("Guest").click("Close").pace(), Pace::Quit);
    assert!(game.sees("Room two objects") && game.sees("Room 70"));
}

#[test]
fn a_guest_has_its_own_size_shares_the_preferences_and_leaves_a_result() {
    let mut game = Tester::new(rooms(0));
    game.click("Options").press(Key::Right).press(Key::Escape);
    assert!(game.click("Guest").settle().sees("Room 70, Fast"));
    assert_eq!(game.snapshot().size(), Size::new(400, 250));
    assert_eq!(game.click("Pop").settle().snapshot().size(), Size::SCREEN);
    assert_eq!(game.app().stage().state, [70]);
}

#[test]
fn an_overlay_keeps_the_input_from_the_scene_beneath() {
    let mut game = Tester::new(rooms(0));
    let push = game.find("Push").unwrap();
    assert_eq!(game.click("Options").find("Push"), None);
    assert!(game.click_at(push).sees("Room 0"));
}

#[test]
fn preferences_are_kept_and_two_windows_choices_merge() {
    let store = Saves::in_memory().store().clone();
    let open = || Tester::new(rooms(0).with_saves(Saves::new(store.clone())));
    let [mut first, mut second] = [open(), open()];
    first.click("Options").press(Key::Right).settle();
    second.click("Options").click("Reduced motion").settle();
    let read = |frame: &mut Frame, stage: &mut Stage<_>| stage.state = Some(frame.preferences());
    let next_day = Tester::new(Scenes::new(None, read).with_saves(Saves::new(store.clone())));
    let preferences = next_day.app().stage().state.unwrap();
    assert_eq!(
        (preferences.speed, preferences.reduced_motion),
        (Speed::Fast, true)
    );
}

#[test]
fn a_child_runs_in_a_rectangle_and_its_requests_can_be_refused() {
    let mut child = rooms(0);
    let mut refused = 0;
    let mut game = Tester::new(|frame: &mut Frame| {
        frame.canvas.clear(Color::RED);
        frame.run_in(Rect::new(30, 10, 250, 185), &mut child, |request| {
            refused += usize::from(*request == Request::Close);
            false
        })
    });
    assert!(game.click_at(MENU.corner() + (35, 15)).sees("Room 1"));
    assert_ne!(game.click("Close").pace(), Pace::Quit);
    let picture = game.snapshot();
    assert_eq!(
        [29, 30].map(|x| picture.get((x, 99))),
        [Color::RED, Color::INK]
    );
    drop(game);
    assert_eq!(refused, 1);
}

#[test]
fn a_notice_needs_no_frames_until_it_goes() {
    let mut game = Tester::new(rooms(0));
    game.settle().app_mut().stage_mut().notify("Mind the step");
    game.advance(Duration::from_secs(1));
    assert_eq!(game.pace(), Pace::Idle);
    assert_eq!(game.alarm().unwrap().as_secs(), 3);
    assert!(game.sees("Mind the step"));
    assert!(
        !game
            .advance(Duration::from_millis(3100))
            .sees("Mind the step")
    );
    assert_eq!(game.alarm(), None);
}

#[test]
fn a_host_that_knows_no_alarms_is_kept_running_until_a_timer_ends() {
    let mut timer = None;
    let mut runner = Runner::new(|frame: &mut Frame| {
        let timer = timer.get_or_insert_with(|| Timer::start(frame, Duration::from_millis(150)));
        timer.is_done(frame);
        Pace::Idle
    });
    let paces = [0, 100, 100].map(|ms| runner.step(Duration::from_millis(ms)));
    assert_eq!(paces, [Pace::Busy, Pace::Busy, Pace::Idle]);
}

#[test]
fn another_thread_can_wake_the_host() {
    struct Bell(AtomicBool);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Ordering::SeqCst);
        }
    }
    let bell = Arc::new(Bell(AtomicBool::new(false)));
    let app = |frame: &mut Frame| {
        let waker = frame.waker();
        std::thread::spawn(move || waker.wake()).join().unwrap();
        Pace::Idle
    };
    Runner::new(app)
        .with_sleep(bell.clone().into())
        .step(Duration::ZERO);
    assert!(bell.0.load(Ordering::SeqCst));
}

#[test]
fn a_scene_can_keep_a_paste_from_a_field() {
    struct Form;
    impl Scene<String> for Form {
        fn intercept(&mut self, event: &InputEvent, _stage: &mut Stage<String>) -> bool {
            matches!(event, InputEvent::Paste(text) if text.contains('\n'))
        }

        fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<String>) {
            stage
                .ui
                .text_field(&mut frame.canvas, MENU, "Name", &mut stage.state, 20);
        }
    }
    let mut game = Tester::new(Scenes::new(String::new(), Form));
    game.click("Name")
        .send(["a\nb", "c"].map(|text| InputEvent::Paste(text.into())));
    assert_eq!(game.app().stage().state, "c");
}
