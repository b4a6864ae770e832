//! Reading UTF-16 as if it were UTF-8.

use std::io::{self, BufRead, BufReader, Read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, or any other encoding that agrees with ASCII.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

/// A stream whose UTF-16, if that is what it holds, comes out as UTF-8. A byte-order mark is passed on.
///
/// It never waits for input that it does not need, since the writer may be waiting for a reply.
pub struct Transcoded<R> {
    source: BufReader<R>,
    encoding: Option<Encoding>,
    /// Bytes taken from the source and not yet passed on: at most part of one character between reads.
    held: Vec<u8>,
}

impl<R: Read> Transcoded<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), encoding: None, held: Vec::new() }
    }

    /// Moves at most `limit` bytes from the source to `held`, and says whether there were any.
    fn hold(&mut self, limit: usize) -> io::Result<bool> {
        let available = self.source.fill_buf()?;
        let count = available.len().min(limit);
        self.held.extend_from_slice(&available[..count]);
        self.source.consume(count);
        Ok(count > 0)
    }

    fn detect(&mut self) -> io::Result<Encoding> {
        if matches!(self.held[..], [0xFF | 0xFE]) {
            self.hold(1)?;
        }
        Ok(match self.held[..] {
            [0xFF, 0xFE] => Encoding::Utf16 { big_endian: false },
            [0xFE, 0xFF] => Encoding::Utf16 { big_endian: true },
            _ => Encoding::Bytes,
        })
    }

    fn read_utf16(&mut self, big_endian: bool, buffer: &mut [u8]) -> io::Result<usize> {
        let to_unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        loop {
            let mut units: Vec<u16> = self.held.as_chunks().0.iter().copied().map(to_unit).collect();
            units.pop_if(|unit| (0xD800..0xDC00).contains(unit));
            if !units.is_empty() {
                self.held.drain(..2 * units.len());
                return String::from_utf16_lossy(&units).as_bytes().read(buffer);
            }
            // Two bytes become three at most, so the text fits the buffer.
            if !self.hold(buffer.len() / 2)? {
                return Ok(0);
            }
        }
    }
}

impl<R: Read> Read for Transcoded<R> {
    /// `buffer` must be a real buffer, of some dozens of bytes at least.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // On a terminal the end of input comes once, so it must not be read past.
        if self.encoding.is_none() && !self.hold(2)? {
            return Ok(0);
        }
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.detect()?,
        };
        match *self.encoding.insert(encoding) {
            Encoding::Utf16 { big_endian } => self.read_utf16(big_endian, buffer),
            Encoding::Bytes if self.held.is_empty() => self.source.read(buffer),
            Encoding::Bytes => {
                if !self.source.buffer().is_empty() {
                    self.hold(buffer.len() - self.held.len())?;
                }
                std::mem::take(&mut self.held).as_slice().read(buffer)
            }
        }
    }
}
