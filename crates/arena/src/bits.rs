//! Words as sets of bits.

/// The places of a word's set bits, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// Counts a word's set bits. Plain x86-64 has no instruction for that, and most sets of a fight fit in two bytes.
#[inline(always)]
pub fn count_bits(word: u64) -> usize {
    static IN_BYTE: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < counts.len() {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    match u16::try_from(word).map(u16::to_le_bytes) {
        Ok([low, high]) => usize::from(IN_BYTE[usize::from(low)] + IN_BYTE[usize::from(high)]),
        Err(_) => word.count_ones() as usize,
    }
}
