//! The shapes of each lane's scene. They are few, so they are placed anew in every frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Gpu;
use super::common::{pipeline, scissor, shader_colour};
use crate::run::Run;
use crate::screen::Drawing;
use crate::screen::ui::SceneView;
use crate::world::scenes::platformer::TILES;
use crate::world::{Form, Paint, Shape};

/// An unlit tile is also smaller, so that it is not told by its colour alone.
const UNLIT_SIZE: f32 = 0.55;

/// As in `shapes.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    centre: Vec2,
    half_size: Vec2,
    turn: Vec2,
    corner: f32,
    colour: [f32; 4],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Scenery,
    Actors,
}

struct ShapeBatch {
    depth: Depth,
    scissor: [u32; 4],
    instances: Range<u32>,
}

pub struct ShapeRenderer {
    pipeline: wgpu::RenderPipeline,
    format: wgpu::TextureFormat,
    scale: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    instances: Vec<Instance>,
    batches: Vec<ShapeBatch>,
}

impl ShapeRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32, 4 => Float32x4
        ];
        let shader = wgpu::include_wgsl!("../../../shaders/shapes.wgsl");
        let pipeline =
            pipeline::<Instance>(gpu, shader, &attributes, wgpu::VertexStepMode::Instance, format);
        let scale = gpu.buffer(size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM);
        Self {
            bindings: gpu.bind(&pipeline, 0, scale.as_entire_binding()),
            buffer: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            pipeline,
            format,
            scale,
            instances: Vec::new(),
            batches: Vec::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, drawing: &Drawing, run: &Run, size: [u32; 2]) {
        self.instances.clear();
        self.batches.clear();
        for scene in &drawing.scenes {
            let world = run.tracks().get(scene.lane).and_then(|track| track.picture().world);
            let Some(world) = world else { continue };
            let shapes = world.shapes();
            let scissor = scissor(scene.arena, drawing.pixels_per_point, size);
            for (depth, shapes) in
                [(Depth::Scenery, shapes.scenery), (Depth::Actors, shapes.actors)]
            {
                let first = self.instances.len() as u32;
                let width = world.kind().size.x;
                let place = |shape: &Shape| instance(shape, scene, width, drawing, self.format);
                self.instances.extend(shapes.iter().map(place));
                let instances = first..self.instances.len() as u32;
                if !instances.is_empty() {
                    self.batches.push(ShapeBatch { depth, scissor, instances });
                }
            }
        }
        let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
        if bytes.is_empty() {
            return;
        }
        gpu.fill(&mut self.buffer, bytes);
        let scale = [2.0 / size[0] as f32, -2.0 / size[1] as f32, 0.0, 0.0];
        gpu.queue.write_buffer(&self.scale, 0, bytemuck::bytes_of(&scale));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, depth: Depth) {
        for batch in self.batches.iter().filter(|batch| batch.depth == depth) {
            let [left, top, width, height] = batch.scissor;
            let start = u64::from(batch.instances.start) * size_of::<Instance>() as u64;
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            pass.set_vertex_buffer(0, self.buffer.slice(start..));
            pass.set_scissor_rect(left, top, width, height);
            pass.draw(0..4, 0..batch.instances.len() as u32);
        }
    }
}

/// `width` is the scene's, in metres.
fn instance(
    shape: &Shape,
    scene: &SceneView,
    width: f32,
    drawing: &Drawing,
    format: wgpu::TextureFormat,
) -> Instance {
    let arena = scene.arena * drawing.pixels_per_point;
    let pixels_a_metre = arena.width() / width;
    let is_unlit = matches!(
        shape.paint,
        Paint::Earth(tile) | Paint::Turf(tile) if scene.jobs.leave_unlit(tile.into(), TILES.into())
    );
    let (colour, size) = if is_unlit {
        (drawing.theme.job, shape.size * UNLIT_SIZE)
    } else {
        (drawing.theme.paint(shape.paint), shape.size)
    };
    Instance {
        centre: Vec2::new(arena.left(), arena.bottom())
            + shape.centre * Vec2::new(1.0, -1.0) * pixels_a_metre,
        half_size: size * pixels_a_metre / 2.0,
        turn: Vec2::from_angle(shape.angle),
        corner: match shape.form {
            Form::Box(radius) => radius * pixels_a_metre,
            Form::Triangle => -1.0,
        },
        colour: shader_colour(colour, format),
    }
}
