//! The limits on connections, new rooms and wrong codes, in all and for each address.

use crate::net::protocol::Fault;
use std::{
    collections::HashMap,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// In a minute, from one address.
const MOST_WRONG_CODES: usize = 60;
/// In a minute, from all who come through this machine's own address. That bounds the guesses of
/// someone whose tunnel passes on whatever address they claim.
const MOST_WRONG_CODES_RELAYED: usize = 6000;
const OWN_MACHINE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(86_400);

/// Where a connection comes from.
#[derive(Clone, Copy)]
pub struct Source {
    pub address: IpAddr,
    /// Whether that is only what a program on this machine, such as a tunnel, has said.
    pub is_relayed: bool,
}

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self {
            address,
            is_relayed: false,
        }
    }
}

/// How often something has happened since the first time in a period.
#[derive(Default)]
struct Count(Option<(Instant, usize)>);

impl Count {
    fn within(&mut self, period: Duration) -> usize {
        self.0.take_if(|(first, _)| first.elapsed() >= period);
        self.0.map_or(0, |(_, count)| count)
    }

    fn add(&mut self) {
        self.0.get_or_insert((Instant::now(), 0)).1 += 1;
    }
}

#[derive(Default)]
struct Visitor {
    connections: usize,
    rooms: Count,
    wrong_codes: Count,
}

#[derive(Default)]
struct Tallies {
    connections: usize,
    visitors: HashMap<IpAddr, Visitor>,
}

pub struct Gate {
    most_connections: usize,
    most_per_address: usize,
    tallies: Mutex<Tallies>,
}

impl Gate {
    pub fn new(most_connections: usize, most_per_address: usize) -> Arc<Self> {
        Arc::new(Self {
            most_connections,
            most_per_address,
            tallies: Mutex::default(),
        })
    }

    fn tallies(&self) -> MutexGuard<'_, Tallies> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// This machine's own address may be a proxy with everyone behind it.
    fn most_for(&self, address: IpAddr) -> usize {
        if address.is_loopback() {
            usize::MAX
        } else {
            self.most_per_address
        }
    }

    pub fn enter(self: &Arc<Self>, source: Source) -> Result<Pass, Fault> {
        let address = household(source.address);
        let mut tallies = self.tallies();
        if tallies.connections >= self.most_connections {
            let why = format!(
                "The server is full: it takes {} connections",
                self.most_connections
            );
            return Err(Fault::passing("server_full", why));
        }
        let visitor = tallies.visitors.entry(address).or_default();
        if visitor.connections >= self.most_for(address) {
            let why = format!(
                "Your address has its limit of {} connections",
                self.most_per_address
            );
            return Err(Fault::passing("address_full", why));
        }
        visitor.connections += 1;
        tallies.connections += 1;
        Ok(Pass {
            gate: self.clone(),
            address,
            is_relayed: source.is_relayed,
        })
    }

    /// Forgets the addresses that there is nothing to remember of.
    pub fn tidy(&self) {
        self.tallies().visitors.retain(|_, visitor| {
            visitor.connections + visitor.rooms.within(DAY) + visitor.wrong_codes.within(MINUTE) > 0
        });
    }
}

/// An IPv6 network gives its user all of the lower half to choose from.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        own if own.is_loopback() => OWN_MACHINE,
        IpAddr::V6(six) => Ipv6Addr::from_bits(six.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

/// One connection's place within the limits, until it is dropped.
pub struct Pass {
    gate: Arc<Gate>,
    address: IpAddr,
    is_relayed: bool,
}

impl Pass {
    fn with_visitor<T>(&self, work: impl FnOnce(&mut Visitor) -> T) -> T {
        work(
            self.gate
                .tallies()
                .visitors
                .entry(self.address)
                .or_default(),
        )
    }

    pub fn count_new_room(&self) -> Result<(), Fault> {
        let most = self.gate.most_for(self.address);
        self.with_visitor(|visitor| {
            if visitor.rooms.within(DAY) >= most {
                let why = format!("Your address has opened its limit of {most} rooms a day");
                return Err(Fault::new("address_full", why));
            }
            visitor.rooms.add();
            Ok(())
        })
    }

    /// Notes whether a code was right, and refuses either kind once too many were wrong.
    pub fn count_guess(&self, is_right: bool) -> Result<(), Fault> {
        let mut limits = Vec::new();
        if self.address != OWN_MACHINE {
            limits.push((self.address, MOST_WRONG_CODES));
        }
        if self.address == OWN_MACHINE || self.is_relayed {
            limits.push((OWN_MACHINE, MOST_WRONG_CODES_RELAYED));
        }
        let mut tallies = self.gate.tallies();
        for (address, most) in limits {
            let wrong_codes = &mut tallies.visitors.entry(address).or_default().wrong_codes;
            if wrong_codes.within(MINUTE) >= most {
                let why = "Too many wrong codes have come from your address; wait a minute";
                return Err(Fault::new("too_many_tries", why));
            }
            if !is_right {
                wrong_codes.add();
            }
        }
        Ok(())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.with_visitor(|visitor| visitor.connections -= 1);
        self.gate.tallies().connections -= 1;
    }
}
