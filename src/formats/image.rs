//! Stills and animations of the screen.

use std::collections::HashMap;
use std::io::{self, Write};

/// Opaque RGBA pixels, row by row from the top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let rgb: Vec<u8> =
            self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    }
}

/// A looping GIF in which each frame holds only the pixels that changed.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    previous: Option<Image>,
}

/// One of a frame's 256 colours stands for "as before".
const UNCHANGED: u8 = 255;

impl Animation {
    pub fn new(size: [u32; 2]) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), size[0] as u16, size[1] as u16, &[])
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, previous: None })
    }

    pub fn add(&mut self, image: Image, hundredths: u16) -> io::Result<()> {
        let changed = |index: usize| {
            self.previous
                .as_ref()
                .is_none_or(|previous| previous.pixels[index] != image.pixels[index])
        };
        let changed_indices = (0..image.pixels.len()).filter(|&index| changed(index));
        let palette = commonest(changed_indices.map(|index| image.pixels[index]));
        let mut nearest: HashMap<[u8; 4], u8> = HashMap::new();
        let mut entry = |pixel: [u8; 4]| {
            *nearest.entry(pixel).or_insert_with(|| nearest_entry(&palette, pixel))
        };
        let indices: Vec<u8> = (0..image.pixels.len())
            .map(|index| if changed(index) { entry(image.pixels[index]) } else { UNCHANGED })
            .collect();
        let mut colours: Vec<u8> =
            palette.iter().flat_map(|colour| &colour[..3]).copied().collect();
        colours.resize(3 * 256, 0);
        let [width, height] = image.size.map(|side| side as u16);
        let frame =
            gif::Frame::from_palette_pixels(width, height, indices, colours, Some(UNCHANGED));
        self.encoder
            .write_frame(&gif::Frame {
                delay: hundredths,
                dispose: gif::DisposalMethod::Keep,
                ..frame
            })
            .map_err(io::Error::other)?;
        self.previous = Some(image);
        Ok(())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// The screen is flat colours and their edges. A quantiser would shift the flat ones a little in
/// every frame, which flickers; the commonest colour of each small neighbourhood stays exact.
fn commonest(pixels: impl Iterator<Item = [u8; 4]>) -> Vec<[u8; 4]> {
    let mut counts: HashMap<[u8; 4], u32> = HashMap::new();
    for pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let mut taken = std::collections::HashSet::new();
    let colours = colours.into_iter().map(|(colour, _)| colour);
    let distinct = colours.filter(|colour| taken.insert(colour.map(|channel| channel / 8)));
    distinct.take(UNCHANGED.into()).collect()
}

fn nearest_entry(palette: &[[u8; 4]], pixel: [u8; 4]) -> u8 {
    let distance = |colour: &[u8; 4]| {
        (0..3)
            .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel])).pow(2))
            .sum::<u32>()
    };
    (0..palette.len()).min_by_key(|&entry| distance(&palette[entry])).unwrap_or(0) as u8
}
