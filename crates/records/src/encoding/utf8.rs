//! UTF-8 by the standard library, since any decoder of `encoding_rs` brings in the tables of all.

use super::tables::Decode;

/// Whether `bytes` are UTF-8 or, unless `is_whole`, the start of it.
pub(super) fn fits(bytes: &[u8], is_whole: bool) -> bool {
    str::from_utf8(bytes).err().is_none_or(|error| !is_whole && error.error_len().is_none())
}

pub(super) fn decoder() -> Decode {
    let mut undecoded = Vec::new();
    Box::new(move |bytes, is_last| {
        undecoded.extend_from_slice(bytes);
        // A character that starts in the last three bytes may end in the next block.
        let open = undecoded.iter().rev().take(3).position(|&byte| byte >= 0xC0).filter(|_| !is_last);
        let rest = undecoded.split_off(undecoded.len() - open.map_or(0, |after| after + 1));
        match String::from_utf8(std::mem::replace(&mut undecoded, rest)) {
            Ok(text) => (text, false),
            Err(bad) => (String::from_utf8_lossy(bad.as_bytes()).into(), true),
        }
    })
}

#[cfg(test)]
mod tests {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    use encoding_rs::UTF_8;

    use super::*;

    #[test]
    fn damaged_text_is_known_and_read_as_the_encoding_standard_says() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut bytes = Vec::from("aé炮𠀀\u{FFFD}马");
            for _ in 0..rng.usize(..3) {
                let at = rng.usize(..bytes.len());
                bytes[at] = rng.u8(..);
            }
            bytes.truncate(rng.usize(..=bytes.len()));

            let is_whole = rng.bool();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, is_whole);
            assert_eq!(fits(&bytes, is_whole), detector.guess(None, Utf8Detection::Allow) == UTF_8, "{bytes:?}");

            let mut decode = decoder();
            let mut blocks = Vec::from_iter(bytes.chunks(rng.usize(1..6)).map(|block| decode(block, false)));
            blocks.push(decode(&[], true));
            let (text, faults): (String, Vec<bool>) = blocks.into_iter().unzip();
            assert_eq!((text.into(), faults.contains(&true)), UTF_8.decode_without_bom_handling(&bytes), "{bytes:?}");
        }
    }
}
