//! `felt320 serve` and `felt320 join`: Last Card with friends.

use super::{Context, Outcome, note, print};
use crate::{
    games::uno::{self, LastCard},
    host::random_seed,
    kit::Invitation,
    net::{Address, ServeOptions, Server},
    store::Saves,
};
use std::io;

pub const SERVE_EXAMPLES: &str = "Examples:
  felt320 serve                                      for this machine
  felt320 serve --listen 0.0.0.0:3200 --site web     for the local network, with the page";

pub fn serve(options: &ServeOptions, context: &Context) -> Outcome {
    let server = Server::start(uno::game().rulebook(), options, &context.data_folder()?)?;
    Ok(server.announce_and_wait(&mut io::stdout())?)
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  felt320 join 'http://192.168.1.20:3200/?room=K7M2QX' --name Ada"
)]
pub struct JoinArgs {
    /// A room's link, or the address that serve printed
    url: Address,
    /// What the others see you as
    #[arg(long)]
    name: Option<String>,
    /// Play in plain lines of text; the room's owner types `start`
    #[arg(long)]
    text: bool,
}

impl JoinArgs {
    pub fn run(self, text: bool, context: &Context) -> Outcome {
        let (store, _) = context.store_or_memory();
        if !text && !self.text {
            let invitation = Invitation::new(self.url.clone(), self.name.clone());
            let game = LastCard::new(random_seed())
                .with_store(store.clone())
                .with_invitation(invitation.announced_by(|link| _ = print(link)));
            match context.open("Last Card", game)? {
                Ok(()) => return Ok(()),
                Err(no_display) => note(format!("{no_display}, so playing in text")),
            }
        }
        let (name, saves) = (self.name.unwrap_or_default(), Saves::new(store));
        Ok(uno::game().join_in_text(&self.url, &name, saves, io::stdin(), &mut io::stdout())?)
    }
}
