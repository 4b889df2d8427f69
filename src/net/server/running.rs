//! Starting and stopping a server.

use super::{
    database::Database,
    http::{self, Front},
    hub::Hub,
    options::{ServeError, ServeOptions},
    room_task::Services,
    site::Site,
};
use crate::net::{Address, Networked, Rulebook};
use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::Path,
    sync::Arc,
    thread::{self, JoinHandle},
};
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::Runtime,
    sync::Semaphore,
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
        let failed =
            |what: &str, error: &dyn std::fmt::Display| ServeError(format!("{what}: {error}"));
        getrandom::u32().map_err(|error| failed("the system has no randomness", &error))?;
        // Each connection is a file, and a shell often allows only 1,024.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        let site = options.site.as_deref().map(Site::load).transpose()?;
        let runtime = Runtime::new().map_err(|error| failed("cannot start", &error))?;
        let entered = runtime.enter();
        let listening =
            listen(&options.listen).and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (local, listener) = listening
            .map_err(|error| failed(&format!("cannot listen on {}", options.listen), &error))?;
        let prefix = options
            .prefix
            .map_or(String::new(), |letter| format!("-{letter}"));
        let (database, writer, codes) =
            Database::open(&folder.join(format!("{}-rooms{prefix}.db", R::NAME)))?;
        let services = Services {
            database,
            thinkers: Arc::new(Semaphore::new(
                thread::available_parallelism().map_or(1, usize::from),
            )),
            expiry: options.expiry(),
        };
        let hub = Hub::new(rulebook, options.clone(), services, codes);
        let link = |ip: IpAddr| {
            format!("http://{}", SocketAddr::new(ip, local.port()))
                .parse::<Address>()
                .ok()
        };
        let is_everywhere = local.ip().is_unspecified();
        let network = is_everywhere.then(network_address).flatten().and_then(link);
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
            advice: advice(options, local),
            threads: Some((runtime, writer)),
        })
    }

    /// Where it can be reached.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Does the rest of a `serve` command: prints the address and how to invite friends, and
    /// serves until the process is ended. Every move is saved already, so any way of ending it is safe.
    pub fn announce_and_wait(self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "{}", self.address.origin())?;
        output.flush()?;
        for line in &self.advice {
            let _ = writeln!(io::stderr(), "{line}");
        }
        loop {
            thread::park();
        }
    }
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

/// This machine's address on its network: a home network's, if it has several.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable =
        interfaces.filter(|one| one.ip().is_ipv4() && !one.is_loopback() && !one.is_link_local());
    let rank =
        |address: &IpAddr| ["192.168.", "10."].map(|start| !address.to_string().starts_with(start));
    usable.map(|interface| interface.ip()).min_by_key(rank)
}

fn advice(options: &ServeOptions, local: SocketAddr) -> Vec<String> {
    let mut lines = vec![match options.site {
        Some(_) => "Open that in a browser and choose With friends, or give it to the join command.".to_owned(),
        None => "Give that to the join command. For browsers and phones, build the page with `felt320 web`, and add --site web.".to_owned(),
    }];
    if local.ip().is_loopback() && options.public_url.is_none() && !options.behind_proxy {
        let port = local.port();
        lines.push(format!("Only this machine can reach it. To invite the local network, add --listen 0.0.0.0:{port}"));
    }
    lines
}
