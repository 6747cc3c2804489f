//! The panels on a software rasteriser. egui-wgpu's shader has branches for several kinds of
//! filtering, and such a rasteriser runs them all, for every pixel.

use std::collections::HashMap;
use std::ops::Range;

use egui::TextureId;
use egui::epaint::{Primitive, Vertex};

use super::Gpu;
use super::common::{pipeline, scissor};
use crate::screen::Drawing;

struct MeshBatch {
    scissor: [u32; 4],
    texture: TextureId,
    indices: Range<u32>,
}

pub struct Meshes {
    pipeline: wgpu::RenderPipeline,
    scale: wgpu::Buffer,
    scale_written: [f32; 4],
    scale_binding: wgpu::BindGroup,
    /// With the texture that each was made for, since egui-wgpu replaces one that grows.
    image_bindings: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
    /// Vertices, then indices.
    buffers: [wgpu::Buffer; 2],
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    batches: Vec<MeshBatch>,
}

impl Meshes {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let shader = wgpu::include_wgsl!("../../../shaders/meshes.wgsl");
        let pipeline =
            pipeline::<Vertex>(gpu, shader, &attributes, wgpu::VertexStepMode::Vertex, format);
        let scale = gpu.buffer(size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM);
        Self {
            scale_binding: gpu.bind(&pipeline, 1, scale.as_entire_binding()),
            buffers: [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX]
                .map(|usage| gpu.buffer(1 << 16, usage)),
            pipeline,
            scale,
            scale_written: [0.0; 4],
            image_bindings: HashMap::new(),
            vertices: Vec::new(),
            indices: Vec::new(),
            batches: Vec::new(),
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        drawing: &Drawing,
        textures: &egui_wgpu::Renderer,
        size: [u32; 2],
    ) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
        for clipped in &drawing.primitives {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let Some(image) =
                textures.texture(&mesh.texture_id).and_then(|texture| texture.texture.as_ref())
            else {
                continue;
            };
            if self.image_bindings.get(&mesh.texture_id).is_none_or(|(bound, _)| bound != image) {
                let view = image.create_view(&wgpu::TextureViewDescriptor::default());
                let binding =
                    gpu.bind(&self.pipeline, 0, wgpu::BindingResource::TextureView(&view));
                self.image_bindings.insert(mesh.texture_id, (image.clone(), binding));
            }
            let base = self.vertices.len() as u32;
            let first = self.indices.len() as u32;
            self.vertices.extend_from_slice(&mesh.vertices);
            self.indices.extend(mesh.indices.iter().map(|index| base + index));
            let scissor = scissor(clipped.clip_rect, drawing.pixels_per_point, size);
            let indices = first..self.indices.len() as u32;
            self.batches.push(MeshBatch { scissor, texture: mesh.texture_id, indices });
        }
        let contents: [&[u8]; 2] =
            [bytemuck::cast_slice(&self.vertices), bytemuck::cast_slice(&self.indices)];
        for (buffer, bytes) in
            self.buffers.iter_mut().zip(contents).filter(|(_, bytes)| !bytes.is_empty())
        {
            gpu.fill(buffer, bytes);
        }
        let [across, down] = size.map(|side| 2.0 * drawing.pixels_per_point / side as f32);
        let scale = [across, -down, 0.0, 0.0];
        if self.scale_written.map(f32::to_bits) != scale.map(f32::to_bits) {
            self.scale_written = scale;
            gpu.queue.write_buffer(&self.scale, 0, bytemuck::bytes_of(&scale));
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.scale_binding, &[]);
        pass.set_vertex_buffer(0, self.buffers[0].slice(..));
        pass.set_index_buffer(self.buffers[1].slice(..), wgpu::IndexFormat::Uint32);
        for MeshBatch { scissor: [left, top, width, height], texture, indices } in &self.batches {
            pass.set_scissor_rect(*left, *top, *width, *height);
            pass.set_bind_group(0, &self.image_bindings[texture].1, &[]);
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }
}
