//! Starting and stopping a server.

use super::{
    database::Database,
    directory::Directory,
    http::{self, Front},
    hub::Hub,
    network,
    options::{ServeError, ServeOptions},
    room_task::Services,
    site::Site,
    thinking::Thinkers,
};
use crate::net::{Address, Networked, Rulebook, room::Offer};
use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::Path,
    thread::JoinHandle,
};
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::Runtime,
};

const BACKLOG: u32 = 4096;

/// A running server for one game. It works on threads of its own, until it is dropped.
pub struct Server {
    address: Address,
    advice: Vec<String>,
    threads: Option<(Runtime, JoinHandle<()>)>,
}

impl Server {
    /// Starts serving `rulebook`'s game, and keeps its rooms in `folder`.
    pub fn start<R: Networked>(
        rulebook: Rulebook<R>,
        options: &ServeOptions,
        folder: &Path,
    ) -> Result<Self, ServeError> {
        Self::offering(Offer::of(rulebook), options, folder)
    }

    fn offering(game: Offer, options: &ServeOptions, folder: &Path) -> Result<Self, ServeError> {
        let failed =
            |what: &str, error: &dyn std::fmt::Display| ServeError(format!("{what}: {error}"));
        getrandom::u32().map_err(|error| failed("the system has no randomness", &error))?;
        // Each connection is a file, and a shell often allows only 1,024.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        let site = options.site.as_deref();
        let site = site.map(|site| Site::load(site, folder)).transpose()?;
        let runtime = Runtime::new().map_err(|error| failed("cannot start", &error))?;
        let entered = runtime.enter();
        let listening =
            listen(&options.listen).and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (local, listener) = listening
            .map_err(|error| failed(&format!("cannot listen on {}", options.listen), &error))?;
        let opened = Database::open(folder, game.name, options.prefix)?;
        let services = Services {
            database: opened.database,
            thinkers: Thinkers::one_a_core(),
            expiry: options.expiry(),
        };
        let directory = Directory::new(options.prefix, opened.rooms, opened.neighbouring_rooms);
        let hub = Hub::new(game, options.clone(), services, directory);
        let link = |ip: IpAddr| {
            format!("http://{}", SocketAddr::new(ip, local.port()))
                .parse::<Address>()
                .ok()
        };
        let is_everywhere = local.ip().is_unspecified();
        let networks = is_everywhere.then(network::addresses).unwrap_or_default();
        let mut networks = networks.into_iter().filter_map(link);
        let network = networks.next();
        let own = if is_everywhere {
            IpAddr::from([127, 0, 0, 1])
        } else {
            local.ip()
        };
        let address = network.clone().or(link(own));
        tokio::spawn(hub.clone().sweep());
        tokio::spawn(http::accept(listener, Front { hub, site, network }));
        drop(entered);
        Ok(Self {
            address: address.ok_or(ServeError(format!("{local} makes no link")))?,
            advice: advice(options, local, &Vec::from_iter(networks)),
            threads: Some((runtime, opened.thread)),
        })
    }

    /// Where it can be reached.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Does the rest of a `serve` command: prints the address and how to invite friends, and
    /// serves until Ctrl+C or SIGTERM, at which it closes its file. Every move is saved already, so
    /// any other way of ending it is safe too.
    pub fn announce_and_wait(self, output: &mut dyn Write) -> io::Result<()> {
        let Some((runtime, _)) = &self.threads else {
            return Ok(());
        };
        runtime.block_on(async {
            let stop = stop_signal()?;
            writeln!(output, "{}", self.address.origin())?;
            output.flush()?;
            for line in &self.advice {
                let _ = writeln!(io::stderr(), "{line}");
            }
            stop.await;
            Ok(())
        })
    }
}

/// Listens from now on for the signals that ask a program to stop. The future ends at the first.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut end) = {
        use tokio::signal::unix::{SignalKind, signal};
        (
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
        )
    };
    #[cfg(windows)]
    let (mut interrupt, mut end) = {
        use tokio::signal::windows::{ctrl_c, ctrl_close};
        (ctrl_c()?, ctrl_close()?)
    };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = end.recv() => {}
        }
    })
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((runtime, writer)) = self.threads.take() {
            drop(runtime);
            let _ = writer.join();
        }
    }
}

fn listen(address: &str) -> io::Result<TcpListener> {
    let wrong = |_| io::Error::other("it is not an address and a port, such as 0.0.0.0:3200");
    let mut addresses: Vec<SocketAddr> = address.to_socket_addrs().map_err(wrong)?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let address = *addresses.first().ok_or(io::ErrorKind::NotFound)?;
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()
    } else {
        TcpSocket::new_v6()
    }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

fn advice(options: &ServeOptions, local: SocketAddr, other_addresses: &[Address]) -> Vec<String> {
    let mut lines = vec![match options.site {
        Some(_) => "Open that in a browser and choose With friends, or give it to the join command.".to_owned(),
        None => "Give that to the join command. For browsers and phones, build the page with `felt320 web`, and add --site web.".to_owned(),
    }];
    if local.ip().is_loopback() && options.public_url.is_none() && !options.behind_proxy {
        let port = local.port();
        lines.push(format!("Only this machine can reach it. To invite the local network, add --listen 0.0.0.0:{port}"));
    }
    if !other_addresses.is_empty() && options.public_url.is_none() {
        let others: Vec<String> = other_addresses.iter().map(Address::origin).collect();
        let others = others.join(" and ");
        lines.push(format!(
            "If friends cannot reach that, this machine is also {others}"
        ));
    }
    lines
}
