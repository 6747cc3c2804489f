//! What the pipelines for discs and for panels share.

use super::gpu::Gpu;

pub fn shader_colour(colour: egui::Color32, format: wgpu::TextureFormat) -> [f32; 4] {
    if format.is_srgb() {
        egui::Rgba::from(colour).to_array()
    } else {
        colour.to_normalized_gamma_f32()
    }
}

/// From a shader with the entry points `place` and `shade`, and one buffer of `T`. Each `T` is a vertex
/// of a list of triangles, or an instance of a strip.
pub fn pipeline<T>(
    gpu: &Gpu,
    shader: wgpu::ShaderModuleDescriptor,
    attributes: &[wgpu::VertexAttribute],
    step_mode: wgpu::VertexStepMode,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let array_stride = size_of::<T>() as u64;
    let buffer = wgpu::VertexBufferLayout { array_stride, step_mode, attributes };
    let topology = match step_mode {
        wgpu::VertexStepMode::Vertex => wgpu::PrimitiveTopology::TriangleList,
        wgpu::VertexStepMode::Instance => wgpu::PrimitiveTopology::TriangleStrip,
    };
    let label = shader.label;
    let module = &gpu.device.create_shader_module(shader);
    let target = wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    let options = wgpu::PipelineCompilationOptions::default;
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: options(),
            buffers: &[Some(buffer)],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("shade"),
            compilation_options: options(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Left, top, width and height, in pixels and within the target.
pub fn scissor(clip: egui::Rect, pixels_per_point: f32, size: [u32; 2]) -> [u32; 4] {
    let pixel = |point: egui::Pos2| {
        [0, 1].map(|axis| ((point[axis] * pixels_per_point).round() as u32).min(size[axis]))
    };
    let ([left, top], [right, bottom]) = (pixel(clip.min), pixel(clip.max));
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}
