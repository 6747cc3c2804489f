use std::sync::{Arc, OnceLock};

use super::{Gpu, GpuError};
use crate::formats::image::Image;

/// A texture to draw into and read back.
pub struct Canvas {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub size: [u32; 2],
}

impl Canvas {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat, size: [u32; 2]) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self { view: texture.create_view(&wgpu::TextureViewDescriptor::default()), texture, size }
    }

    /// Waits for the GPU, which a browser does not allow.
    pub fn read(&self, gpu: &Gpu) -> Result<Image, GpuError> {
        let readback = self.start_reading(gpu);
        gpu.wait()?;
        readback.image()
    }

    pub fn start_reading(&self, gpu: &Gpu) -> Readback {
        let [width, height] = self.size;
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(stride as usize * height as usize, wgpu::BufferUsages::MAP_READ);
        let bytes_per_row = Some(stride);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let mut encoder =
            gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let target = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), target, self.texture.size());
        gpu.queue.submit([encoder.finish()]);
        let has_ended = Arc::new(OnceLock::new());
        let ended = has_ended.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| _ = ended.set(()));
        let is_bgra = self.texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        Readback { buffer, size: self.size, stride, is_bgra, has_ended }
    }
}

/// A canvas's picture, on its way from the GPU.
pub struct Readback {
    buffer: wgpu::Buffer,
    size: [u32; 2],
    stride: u32,
    is_bgra: bool,
    has_ended: Arc<OnceLock<()>>,
}

impl Readback {
    pub fn has_ended(&self, gpu: &Gpu) -> bool {
        let has_failed = gpu.device.poll(wgpu::PollType::Poll).is_err();
        has_failed || self.has_ended.get().is_some()
    }

    /// Once it has ended.
    pub fn image(&self) -> Result<Image, GpuError> {
        let Self { size: [width, _], stride, is_bgra, .. } = *self;
        let bytes = self.buffer.get_mapped_range(..).map_err(|error| {
            GpuError::Failed(format!("the picture cannot be read back: {error}"))
        })?;
        let rows =
            bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks::<4>().0[..width as usize]);
        let pixels =
            rows.map(
                |&[first, green, third, _]| {
                    if is_bgra { [third, green, first, 255] } else { [first, green, third, 255] }
                },
            );
        Ok(Image { size: self.size, pixels: pixels.collect() })
    }
}
