//! The formats of CCBridge: a record as XML (CBF) or binary (CBR), and a library of binary records (CBL).

pub mod cbf;
pub mod cbl;
pub mod cbr;

/// Names a file of an earlier CCBridge, which is laid out in another way.
pub fn old_format(head: &[u8]) -> Option<&'static str> {
    if cbr::version(head) == Some(1) {
        Some("an old CCBridge record (CBR version 1), which is not supported; save it again with CCBridge 3")
    } else if head.starts_with(b"CCBridge") && head.get(8).is_some_and(|&byte| byte < b' ') && head.contains(&0) {
        Some("an old CCBridge library (compressed CBL), which is not supported; save it again with CCBridge 3")
    } else {
        None
    }
}

fn number_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[offset + index]))
}
