//! Which addresses belong to the public internet.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// A CIDR range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range(IpAddr, u32);

const fn v4(a: u8, b: u8, c: u8, bits: u32) -> Range {
    Range(IpAddr::V4(Ipv4Addr::new(a, b, c, 0)), bits)
}

const fn v6(a: u16, b: u16, bits: u32) -> Range {
    Range(IpAddr::V6(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0)), bits)
}

/// From IANA's registries of special-purpose addresses (RFC 6890), with multicast.
const SPECIAL: &[Range] = &[
    v4(0, 0, 0, 8),
    v4(10, 0, 0, 8),
    v4(100, 64, 0, 10),
    v4(127, 0, 0, 8),
    v4(169, 254, 0, 16),
    v4(172, 16, 0, 12),
    v4(192, 0, 0, 24),
    v4(192, 0, 2, 24),
    v4(192, 88, 99, 24),
    v4(192, 168, 0, 16),
    v4(198, 18, 0, 15),
    v4(198, 51, 100, 24),
    v4(203, 0, 113, 24),
    v4(224, 0, 0, 3),
    // Azure serves its host agent from an address that looks public.
    Range(IpAddr::V4(Ipv4Addr::new(168, 63, 129, 16)), 32),
    v6(0x2001, 0, 23),
    v6(0x2001, 0xdb8, 32),
    v6(0x2002, 0, 16),
    v6(0x3fff, 0, 20),
];
const GLOBAL_UNICAST: Range = v6(0x2000, 0, 3);
const NAT64: Range = v6(0x64, 0xff9b, 96);

impl Range {
    /// Reads `10.0.0.0/8`, or one address.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (address, bits) = text.split_once('/').map_or((text, None), |(address, bits)| (address, Some(bits)));
        let address: IpAddr = address.trim_matches(['[', ']']).parse().ok()?;
        let width = if address.is_ipv4() { 32 } else { 128 };
        let bits = bits.map_or(Some(width), |bits| bits.parse().ok())?;
        (bits <= width).then_some(Self(address, bits))
    }

    pub(super) fn contains(self, ip: IpAddr) -> bool {
        match (self.0, ip.to_canonical()) {
            (IpAddr::V4(start), IpAddr::V4(ip)) => (start.to_bits() ^ ip.to_bits()).leading_zeros() >= self.1,
            (IpAddr::V6(start), IpAddr::V6(ip)) => (start.to_bits() ^ ip.to_bits()).leading_zeros() >= self.1,
            _ => false,
        }
    }
}

pub fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V6(outer) if NAT64.contains(ip) => is_public(Ipv4Addr::from_bits(outer.to_bits() as u32).into()),
        IpAddr::V6(_) if !GLOBAL_UNICAST.contains(ip) => false,
        _ => !SPECIAL.iter().any(|range| range.contains(ip)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_open_internet_is_public() {
        let private = "0.0.0.0 10.1.2.3 100.100.100.200 127.0.0.1 169.254.169.254 172.31.255.255 192.168.1.1 \
            198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: \
            2001::1 2001:db8::1 fd00::1 fe80::1 ff02::1";
        let public = "1.1.1.1 100.128.0.1 172.32.0.1 223.255.255.255 ::ffff:8.8.8.8 64:ff9b::808:808 2001:4860::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn a_range_holds_just_its_addresses() {
        let holds = |range, ip: &str| Range::parse(range).is_some_and(|range| range.contains(ip.parse().unwrap()));
        assert!(holds("10.1.0.0/16", "10.1.255.3") && holds("10.0.0.7", "::ffff:10.0.0.7") && holds("[::1]", "::1"));
        assert!(!holds("10.1.0.0/16", "10.2.0.0") && !holds("10.0.0.0/33", "10.0.0.0") && !holds("::/0", "10.0.0.1"));
    }
}
