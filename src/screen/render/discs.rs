//! The bodies of each lane. They are uploaded after a tick, and blended in the vertex shader.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Gpu;
use super::common::{pipeline, scissor, shader_colour};
use crate::run::Run;
use crate::screen::Drawing;
use crate::screen::ui::SceneView;
use crate::world::{Body, Look, Trail, World};

/// These two sizes are in points.
const RING_WIDTH: f32 = 1.8;
const DOT_RADIUS: f32 = 2.0;

/// As in `discs.wgsl`.
#[derive(Clone, Copy)]
enum Role {
    Drawn,
    Previous,
    Current,
    Dot,
    /// The line that joins the two ghosts.
    Link,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    scale: Vec2,
    offset: Vec2,
    camera: Vec2,
    blend: f32,
    metres_a_pixel: f32,
    colours: [[f32; 4]; 3],
    ring_width: f32,
    dot_radius: f32,
    padding: [f32; 2],
}

struct Slot {
    uniforms: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    bodies: wgpu::Buffer,
    dots: wgpu::Buffer,
    /// The run, lane and tick whose bodies the buffer holds.
    holds: Option<(u64, usize, u64)>,
    body_count: u32,
    dot_count: u32,
    /// What is drawn of each body.
    roles: &'static [Role],
    scissor: [u32; 4],
}

pub struct Discs {
    pipeline: wgpu::RenderPipeline,
    format: wgpu::TextureFormat,
    slots: Vec<Slot>,
    pub uploaded: u64,
}

impl Discs {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let attribute = |shader_location: u32, format: wgpu::VertexFormat, offset: usize| {
            wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
        };
        let attributes = [
            attribute(0, wgpu::VertexFormat::Float32x2, offset_of!(Body, previous)),
            attribute(1, wgpu::VertexFormat::Float32x2, offset_of!(Body, position)),
            attribute(2, wgpu::VertexFormat::Float32, offset_of!(Body, radius)),
        ];
        let shader = wgpu::include_wgsl!("../../../shaders/discs.wgsl");
        let pipeline =
            pipeline::<Body>(gpu, shader, &attributes, wgpu::VertexStepMode::Instance, format);
        Self { pipeline, format, slots: Vec::new(), uploaded: 0 }
    }

    pub fn prepare(&mut self, gpu: &Gpu, drawing: &Drawing, run: &Run, size: [u32; 2]) {
        let shown =
            |scene: &SceneView| Some((*scene, run.tracks().get(scene.lane)?.picture().world?));
        let scenes: Vec<_> = drawing.scenes.iter().filter_map(shown).collect();
        self.slots.resize_with(scenes.len(), || Slot::new(gpu, &self.pipeline));
        for (slot, (scene, world)) in self.slots.iter_mut().zip(scenes) {
            let uniforms = uniforms(&scene, world, drawing, size, self.format);
            gpu.queue.write_buffer(&slot.uniforms, 0, bytemuck::bytes_of(&uniforms));
            let wanted = Some((run.journal().run_number(), scene.lane, world.revision()));
            if slot.holds != wanted {
                slot.holds = wanted;
                self.uploaded += slot.upload_bodies(gpu, world.bodies());
            }
            slot.upload_dots(gpu, world);
            slot.roles = match (world.kind().look, scene.ghosts && world.shows_detail()) {
                (Look::Discs, true) => &[Role::Drawn, Role::Link, Role::Previous, Role::Current],
                (Look::Discs, false) => &[Role::Drawn],
                (Look::Shapes, true) => &[Role::Link, Role::Previous, Role::Current],
                (Look::Shapes, false) => &[],
            };
            slot.scissor = scissor(scene.clip, drawing.pixels_per_point, size);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        for slot in self.slots.iter().filter(|slot| slot.body_count > 0) {
            let [left, top, width, height] = slot.scissor;
            pass.set_scissor_rect(left, top, width, height);
            pass.set_bind_group(0, &slot.bindings, &[]);
            let mut draw = |buffer: &wgpu::Buffer, count: u32, roles: &[Role]| {
                pass.set_vertex_buffer(0, buffer.slice(..));
                for &role in roles {
                    let first_vertex = 4 * role as u32;
                    pass.draw(first_vertex..first_vertex + 4, 0..count);
                }
            };
            draw(&slot.dots, slot.dot_count, &[Role::Dot]);
            draw(&slot.bodies, slot.body_count, slot.roles);
        }
    }
}

impl Slot {
    fn new(gpu: &Gpu, pipeline: &wgpu::RenderPipeline) -> Self {
        let uniforms = gpu.buffer(size_of::<Uniforms>(), wgpu::BufferUsages::UNIFORM);
        let bindings = gpu.bind(pipeline, 0, uniforms.as_entire_binding());
        let [bodies, dots] = [1, Trail::MOST_DOTS]
            .map(|count| gpu.buffer(count * size_of::<Body>(), wgpu::BufferUsages::VERTEX));
        Self {
            uniforms,
            bindings,
            bodies,
            dots,
            holds: None,
            body_count: 0,
            dot_count: 0,
            roles: &[],
            scissor: [0; 4],
        }
    }

    /// Returns how many bytes that was.
    fn upload_bodies(&mut self, gpu: &Gpu, bodies: &[Body]) -> u64 {
        let bytes: &[u8] = bytemuck::cast_slice(bodies);
        self.body_count = bodies.len() as u32;
        if !bytes.is_empty() {
            if self.bodies.size() != bytes.len() as u64 {
                self.bodies = gpu.buffer(bytes.len(), wgpu::BufferUsages::VERTEX);
            }
            gpu.queue.write_buffer(&self.bodies, 0, bytes);
        }
        bytes.len() as u64
    }

    fn upload_dots(&mut self, gpu: &Gpu, world: &World) {
        let dots = world.trail().dots();
        let dots: Vec<Body> =
            dots.map(|dot| Body::new(0, dot.position, Vec2::ZERO, dot.freshness)).collect();
        self.dot_count = dots.len() as u32;
        if !dots.is_empty() {
            gpu.queue.write_buffer(&self.dots, 0, bytemuck::cast_slice(&dots));
        }
    }
}

fn uniforms(
    scene: &SceneView,
    world: &World,
    drawing: &Drawing,
    size: [u32; 2],
    format: wgpu::TextureFormat,
) -> Uniforms {
    let arena = scene.arena * drawing.pixels_per_point;
    let theme = drawing.theme;
    let pixels_a_metre = arena.width().max(1.0) / world.kind().size.x;
    let clip_a_pixel = 2.0 / Vec2::new(size[0] as f32, size[1] as f32);
    Uniforms {
        scale: clip_a_pixel * pixels_a_metre,
        offset: Vec2::new(
            arena.left() * clip_a_pixel.x - 1.0,
            1.0 - arena.bottom() * clip_a_pixel.y,
        ),
        camera: world.camera(),
        blend: world.blend(),
        metres_a_pixel: 1.0 / pixels_a_metre,
        colours: [theme.drawn, theme.tick, theme.frame].map(|colour| shader_colour(colour, format)),
        ring_width: RING_WIDTH * drawing.pixels_per_point,
        dot_radius: DOT_RADIUS * drawing.pixels_per_point,
        padding: [0.0; 2],
    }
}
