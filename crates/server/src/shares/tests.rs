use futures_util::FutureExt;
use riverrook_library::Quota;

use super::*;
use crate::limits::{MIB, Rates};

fn address(text: &str) -> IpAddr {
    text.parse().unwrap()
}

fn public() -> Ledger {
    Ledger::new(&Limits::public(1000))
}

/// Claims until the first refusal, and gives what was granted with it.
fn exhaust(mut claim: impl FnMut(u128) -> Result<Claim, Failure>) -> (Vec<Claim>, Failure) {
    let mut granted = Vec::new();
    loop {
        match claim(granted.len() as u128) {
            Ok(claim) => granted.push(claim),
            Err(refusal) => return (granted, refusal),
        }
    }
}

#[test]
fn whoever_uses_up_a_share_leaves_some_of_the_next() {
    let (school, elsewhere) = (address("192.0.2.1"), address("192.0.2.2"));
    for resource in &Resource::ALL[1..] {
        let ledger = public();
        let claim = |address, cookie| ledger.of_visitor(address, cookie).claim(*resource);
        let (visitor, refusal) = exhaust(|_| claim(school, Some(0)));
        assert!(refusal.error.starts_with("one visitor is limited to"), "{refusal}");
        drop((claim(school, Some(1)).unwrap(), visitor));

        let (_newcomers, refusal) = exhaust(|_| claim(school, None));
        assert!(refusal.error.starts_with("without a cookie, one address is limited to"), "{refusal}");
        let (_with_new_cookies, refusal) = exhaust(|number| claim(school, Some(number)));
        assert!(refusal.error.starts_with("one address is limited to"), "{refusal}");
        assert_eq!(refusal.code, ErrorCode::TooManyRequests);
        claim(elsewhere, None).unwrap();
    }
}

#[test]
fn many_addresses_meet_the_servers_limit() {
    let ledger = public();
    let from = |number| IpAddr::from((number as u32).to_be_bytes());
    let (granted, refusal) = exhaust(|number| ledger.of_visitor(from(number), None).claim(Resource::Sockets));
    assert_eq!((granted.len(), refusal.code), (800, ErrorCode::Busy));
    assert_eq!(refusal.error, "the server is limited to 800 sockets");

    drop(granted);
    assert!(ledger.public.as_ref().unwrap().addresses.in_use.lock().is_empty());
}

#[test]
fn a_queue_at_one_share_holds_up_nobody_else() {
    let (ledger, school) = (public(), address("192.0.2.1"));
    let (greedy, other) = (ledger.of_visitor(school, Some(1)), ledger.of_visitor(school, Some(2)));
    let working = greedy.claim(Resource::RecordWorkers).unwrap();
    let mut queue = Vec::from_iter((0..100).map(|_| greedy.wait_for(Resource::RecordWorkers).boxed()));
    assert!(queue.iter_mut().all(|waiting| waiting.now_or_never().is_none()));
    assert!(other.wait_for(Resource::RecordWorkers).now_or_never().is_some());
    drop(working);
    assert!(queue.remove(0).now_or_never().is_some());
}

#[test]
fn an_answer_larger_than_a_share_can_be_had_but_not_heaped_up() {
    let shares = public().of_visitor(address("192.0.2.1"), Some(1));
    let (granted, refusal) = exhaust(|_| shares.claim_memory(100 * MIB));
    assert_eq!(granted.len(), 2);
    assert_eq!(refusal.error, "one visitor is limited to 16 MiB for uploads, waiting games and unread answers");
}

#[test]
fn an_ipv6_network_is_one_address_and_ipv4_addresses_are_not() {
    let same = |a, b| address_key(address(a)) == address_key(address(b));
    assert!(same("2001:db8:1::1", "2001:db8:1:ffff::2") && !same("2001:db8:1::1", "2001:db8:2::1"));
    assert!(same("192.0.2.1", "::ffff:192.0.2.1") && !same("::ffff:192.0.2.1", "::ffff:192.0.2.2"));
}

#[test]
fn new_cookies_do_not_raise_the_rate_of_an_address() {
    let mut limits = Limits::public(1000);
    limits.public.as_mut().unwrap().address.rates = Some(Rates { requests: 1, burst: 3, daily_mib: 1 });
    let ledger = Ledger::new(&limits);
    let count = |from, cookie| ledger.of_visitor(address(from), Some(cookie)).count_request();
    let refusal = (0..1000).find_map(|cookie| count("192.0.2.1", cookie).err());
    assert_eq!(refusal.unwrap().error, "one address is limited to 1 requests a second");
    count("192.0.2.2", 0).unwrap();
}

#[test]
fn storing_is_limited_by_visitor_by_address_and_in_all() {
    let (ledger, mib) = (public(), MIB as u64);
    let store = |cookie, purpose, added, total| {
        let shares = ledger.of_visitor(address("192.0.2.1"), Some(cookie));
        let verdict = StorageQuota { shares, purpose, library_mib: 1000 }.admit(added * mib, total * mib);
        ledger.sweep();
        verdict
    };
    (0..8).for_each(|cookie| store(cookie, Purpose::Import, 8, 0).unwrap());
    let refusal = |cookie, purpose, total| store(cookie, purpose, 1, total).unwrap_err();
    assert_eq!(refusal(0, Purpose::Import, 0), "one visitor is limited to storing 8 MiB of imports a day");
    assert_eq!(refusal(8, Purpose::Import, 0), "one address is limited to storing 64 MiB of imports a day");
    assert!(refusal(9, Purpose::Import, 901).ends_with("keeps its last tenth for play"));
    store(0, Purpose::Play, 1, 1000).unwrap();
    assert_eq!(refusal(0, Purpose::Play, 1001), "the server's library is limited to 1000 MiB");
}
