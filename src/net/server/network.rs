//! Choosing the address at which the local network reaches this machine.

use std::net::{IpAddr, Ipv4Addr};

/// How the adapters of containers, virtual machines and VPNs are named, in lower case.
const VIRTUAL: [&str; 21] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "flannel",
    "incus",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
    "zerotier",
    "zt",
];

struct Adapter {
    name: String,
    address: Ipv4Addr,
    is_up: bool,
}

/// The machine's addresses on its networks, the one that friends most likely reach first.
pub fn addresses() -> Vec<IpAddr> {
    let adapter = |interface: if_addrs::Interface| match interface.ip() {
        IpAddr::V4(address) => Some(Adapter {
            is_up: interface.is_oper_up(),
            name: interface.name,
            address,
        }),
        IpAddr::V6(_) => None,
    };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    likeliest_first(interfaces.into_iter().filter_map(adapter).collect())
}

fn likeliest_first(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.retain(|one| one.is_up && !one.address.is_loopback() && !one.address.is_link_local());
    adapters.sort_by_key(|adapter| {
        let name = adapter.name.to_lowercase();
        let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start));
        let nearness = match adapter.address.octets() {
            // VirtualBox's own network, whose adapter Windows names as it does any other.
            [192, 168, 56, _] => 3,
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ => 2,
        };
        (is_virtual, nearness)
    });
    adapters.iter().map(|one| one.address.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_adapter_that_is_up_comes_before_virtual_ones() {
        let adapters = [
            ("lo", "127.0.0.1", true),
            ("virbr0", "192.168.122.1", true),
            ("eth0", "192.168.1.9", false),
            ("vEthernet (WSL)", "192.168.80.1", true),
            ("Ethernet 2", "192.168.56.1", true),
            ("wlan0", "172.20.10.2", true),
        ];
        let adapters = adapters.map(|(name, address, is_up)| Adapter {
            name: name.into(),
            address: address.parse().unwrap(),
            is_up,
        });
        let found = likeliest_first(adapters.into());
        let found: Vec<String> = found.iter().map(ToString::to_string).collect();
        assert_eq!(
            found,
            [
                "172.20.10.2",
                "192.168.56.1",
                "192.168.122.1",
                "192.168.80.1"
            ]
        );
    }
}
