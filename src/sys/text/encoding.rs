//! From bytes to text.

use std::io::{self, BufRead, BufReader, Read};

/// A stream of UTF-8, or of UTF-16 after a byte-order mark. What is neither becomes U+FFFD.
///
/// It never waits for input that it does not need, since the writer may be waiting for a reply.
pub struct Decoded<R> {
    source: BufReader<R>,
    /// `None` after the end of input, which on a terminal comes once and must not be read past.
    decoder: Option<encoding_rs::Decoder>,
    text: String,
    consumed: usize,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let (decoder, text) = (Some(encoding_rs::UTF_8.new_decoder()), String::with_capacity(1 << 13));
        Self { source: BufReader::new(source), decoder, text, consumed: 0 }
    }

    /// As [`BufRead::fill_buf`].
    pub fn available(&mut self) -> io::Result<&str> {
        while self.consumed == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            self.text.clear();
            self.consumed = 0;
            let (_, count, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.source.consume(count);
        }
        Ok(&self.text[self.consumed..])
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}

/// Whether a file's first line shows that it is no text, but a workbook, gzip, numpy, Parquet or the like.
pub fn is_binary(line: &str) -> bool {
    let marks = ["PK\u{3}\u{4}", "\u{1F}\u{FFFD}", "\u{FFFD}NUMPY", "PAR1"];
    line.contains('\0') || marks.iter().any(|mark| line.starts_with(mark))
}
