// OpenGL ES as the modules import it, over a WebGL2 context.
import type { Memory } from "./memory.js";

type Context = WebGL2RenderingContext;
type Call = (...numbers: number[]) => number | void;

// The constants of OpenGL ES that WebGL lacks.
const MAJOR_VERSION = 0x821b;
const MINOR_VERSION = 0x821c;
const NUM_EXTENSIONS = 0x821d;

const EXTENSIONS = ["EXT_color_buffer_float", "EXT_texture_filter_anisotropic"];

/** Gives WebGL's objects the numbers by which C knows them, the host's own objects too. */
class Names {
  private readonly objects = new Map<number, WeakRef<object>>();
  private readonly owned = new Map<number, object>();
  private readonly numbers = new WeakMap<object, number>();
  private readonly forgetter = new FinalizationRegistry((name: number) => this.objects.delete(name));
  private last = 0;

  of(object: object | null): number {
    if (object && !this.numbers.has(object)) {
      this.numbers.set(object, ++this.last);
      this.objects.set(this.last, new WeakRef(object));
      this.forgetter.register(object, this.last);
    }
    return (object && this.numbers.get(object)) ?? 0;
  }

  /** It is kept until it is dropped. */
  own(object: object | null): number {
    const name = this.of(object);
    if (object) {
      this.owned.set(name, object);
    }
    return name;
  }

  drop(name: number): object | null {
    const object = this.get(name);
    this.owned.delete(name);
    return object;
  }

  get(name: number): object | null {
    return this.objects.get(name)?.deref() ?? null;
  }
}

// Each of these takes and gives plain numbers, and is the same in WebGL but for its first letter.
const PLAIN_CALLS = `ActiveTexture BlendEquationSeparate BlendFunc BlendFuncSeparate BlitFramebuffer
  CheckFramebufferStatus ColorMask CopyTexSubImage2D DepthFunc DepthMask Disable DrawArrays DrawArraysInstanced DrawElements
  DrawElementsInstanced Enable EnableVertexAttribArray Finish GenerateMipmap GetError IsEnabled LineWidth
  PixelStorei ReadBuffer RenderbufferStorageMultisample Scissor TexParameterf TexParameteri VertexAttribDivisor
  VertexAttribIPointer VertexAttribPointer Viewport`;

// The same, but that the arguments at these places name objects.
const CALLS_ON_OBJECTS: Record<string, number[]> = {
  AttachShader: [0, 1], BindBuffer: [1], BindBufferBase: [2], BindBufferRange: [2], BindFramebuffer: [1],
  BindRenderbuffer: [1], BindSampler: [1], BindTexture: [1], BindVertexArray: [0], CompileShader: [0],
  FramebufferRenderbuffer: [3], FramebufferTexture2D: [3], IsProgram: [0], LinkProgram: [0],
  SamplerParameteri: [0], Uniform1f: [0], Uniform1i: [0], Uniform2f: [0], Uniform3f: [0], Uniform4f: [0],
  UniformBlockBinding: [0], UseProgram: [0],
};

export class WebGL {
  readonly names = new Names();
  private current?: Context;
  private extensions: string[] = [];
  private readonly strings = new Map<string, number>();

  constructor(private readonly memory: () => Memory) {}

  private get gl(): Context {
    if (!this.current) {
      throw new Error("Sootlight has no WebGL2 context");
    }
    return this.current;
  }

  /** Runs calls into the module with this context, and leaves WebGL's own unpacking as it was. */
  within<Result>(gl: Context, work: () => Result): Result {
    this.current = gl;
    this.extensions = EXTENSIONS.filter((name) => gl.getExtension(name));
    const switches = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
    const on = switches.filter((name) => gl.getParameter(name));
    on.forEach((name) => gl.pixelStorei(name, false));
    try {
      return work();
    } finally {
      on.forEach((name) => gl.pixelStorei(name, true));
    }
  }

  imports(): Record<string, Call> {
    const all: Record<string, Call> = { ...this.queries(), ...this.shaders(), ...this.uploads() };
    const plain = PLAIN_CALLS.split(/\s+/).map((name): [string, number[]] => [name, []]);
    for (const [name, places] of [...plain, ...Object.entries(CALLS_ON_OBJECTS)]) {
      const own = name.charAt(0).toLowerCase() + name.slice(1);
      all["gl" + name] = (...numbers) =>
        this.call(own, numbers.map((number, i) => (places.includes(i) ? this.names.get(number) : number))) as number;
    }
    for (const kind of ["Buffer", "Framebuffer", "Renderbuffer", "Sampler", "Texture", "VertexArray"]) {
      all[`glGen${kind}s`] = (count, address) => {
        const made = Array.from({ length: count }, () => this.names.own(this.call("create" + kind, []) as object));
        this.memory().integers(address, count).set(made);
      };
      all[`glDelete${kind}s`] = (count, address) =>
        this.memory()
          .integers(address, count)
          .forEach((name) => this.call("delete" + kind, [this.names.drop(name)]));
    }
    return all;
  }

  private call(name: string, values: unknown[]): unknown {
    return Reflect.apply(Reflect.get(this.gl, name), this.gl, values);
  }

  private numbersOf(value: unknown): number[] {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      return Array.from(value as ArrayLike<number>, Number);
    }
    return [typeof value === "object" ? this.names.of(value) : Number(value)];
  }

  private lasting(text: string): number {
    const address = this.strings.get(text) ?? this.memory().store(text);
    this.strings.set(text, address);
    return address;
  }

  private parameter(name: number): number[] {
    const own = { [MAJOR_VERSION]: 3, [MINOR_VERSION]: 0, [NUM_EXTENSIONS]: this.extensions.length }[name];
    return this.numbersOf(own ?? this.gl.getParameter(name));
  }

  private queries(): Record<string, Call> {
    const give = (address: number, numbers: number[]) => this.memory().integers(address, numbers.length).set(numbers);
    return {
      glGetIntegerv: (name, address) => give(address, this.parameter(name)),
      glGetFloatv: (name, address) => {
        const numbers = this.parameter(name);
        this.memory().floats(address, numbers.length).set(numbers);
      },
      glGetBooleanv: (name, address) => {
        const numbers = this.parameter(name);
        this.memory().bytes(address, numbers.length).set(numbers);
      },
      glGetIntegeri_v: (name, index, address) => give(address, this.numbersOf(this.gl.getIndexedParameter(name, index))),
      glGetInteger64i_v: (name, index, address) => give(address, [Number(this.gl.getIndexedParameter(name, index)), 0]),
      glGetFramebufferAttachmentParameteriv: (target, attachment, name, address) =>
        give(address, this.numbersOf(this.gl.getFramebufferAttachmentParameter(target, attachment, name))),
      glGetString: (name) =>
        this.lasting(name === this.gl.VERSION ? "OpenGL ES 3.0 (WebGL 2)" : String(this.gl.getParameter(name))),
      glGetStringi: (_name, index) => this.lasting("GL_" + this.extensions[index]),
    };
  }

  private shaders(): Record<string, Call> {
    const names = this.names;
    const named = (name: number) => names.get(name) as WebGLProgram;
    const giveLog = (log: string | null, room: number, address: number) => {
      const into = this.memory().bytes(address, room).fill(0);
      new TextEncoder().encodeInto(log ?? "", into.subarray(0, room - 1));
    };

    // A program's uniforms last as long as it does.
    const uniforms = new WeakMap<object, object[]>();
    return {
      glCreateProgram: () => names.own(this.gl.createProgram()),
      glCreateShader: (kind) => names.own(this.gl.createShader(kind)),
      glDeleteProgram: (name) => this.gl.deleteProgram(names.drop(name)),
      glDeleteShader: (name) => this.gl.deleteShader(names.drop(name)),
      glShaderSource: (name, count, pieces, lengths) => {
        const sizes = this.memory().integers(lengths, count);
        const texts = Array.from(this.memory().integers(pieces, count), (at, i) => this.memory().text(at, sizes[i]));
        this.gl.shaderSource(named(name), texts.join(""));
      },
      glGetShaderiv: (name, what, address) => {
        this.memory().integers(address, 1)[0] = Number(this.gl.getShaderParameter(named(name), what));
      },
      glGetProgramiv: (name, what, address) => {
        this.memory().integers(address, 1)[0] = Number(this.gl.getProgramParameter(named(name), what));
      },
      glGetShaderInfoLog: (name, room, _length, address) => giveLog(this.gl.getShaderInfoLog(named(name)), room, address),
      glGetProgramInfoLog: (name, room, _length, address) =>
        giveLog(this.gl.getProgramInfoLog(named(name)), room, address),
      glGetUniformBlockIndex: (name, text) => this.gl.getUniformBlockIndex(named(name), this.memory().text(text)),
      glGetUniformLocation: (name, text) => {
        const location = this.gl.getUniformLocation(named(name), this.memory().text(text));
        if (location) {
          uniforms.set(named(name), [...(uniforms.get(named(name)) ?? []), location]);
        }
        return location ? names.of(location) : -1;
      },
      glUniform3fv: (at, count, address) => this.gl.uniform3fv(names.get(at), this.memory().floats(address, 3 * count)),
      glUniform4fv: (at, count, address) => this.gl.uniform4fv(names.get(at), this.memory().floats(address, 4 * count)),
      glUniformMatrix3fv: (at, count, transposes, address) =>
        this.gl.uniformMatrix3fv(names.get(at), !!transposes, this.memory().floats(address, 9 * count)),
      glUniformMatrix4fv: (at, count, transposes, address) =>
        this.gl.uniformMatrix4fv(names.get(at), !!transposes, this.memory().floats(address, 16 * count)),
    };
  }

  // WebGL wants an array of the pixels' own type, and reads as much of it as they take.
  private pixels(type: number, address: number): ArrayBufferView | null {
    const { gl } = this;
    const kind =
      type === gl.FLOAT
        ? Float32Array
        : type === gl.UNSIGNED_INT
          ? Uint32Array
          : type === gl.HALF_FLOAT || type === gl.UNSIGNED_SHORT
            ? Uint16Array
            : Uint8Array;
    return address ? new kind(this.memory().buffer, address) : null;
  }

  private uploads(): Record<string, Call> {
    const withPixels =
      (name: string): Call =>
      (...numbers) => {
        const [type = 0, address = 0] = numbers.slice(-2);
        this.call(name, [...numbers.slice(0, -1), this.pixels(type, address)]);
      };
    return {
      glTexImage2D: withPixels("texImage2D"),
      glTexImage3D: withPixels("texImage3D"),
      glTexSubImage2D: withPixels("texSubImage2D"),
      glTexSubImage3D: withPixels("texSubImage3D"),
      glBufferData: (kind, size, address, usage) =>
        address ? this.gl.bufferData(kind, this.memory().bytes(address, size), usage) : this.gl.bufferData(kind, size, usage),
      glBufferSubData: (kind, offset, size, address) => this.gl.bufferSubData(kind, offset, this.memory().bytes(address, size)),
      glClearBufferfv: (kind, index, address) =>
        this.gl.clearBufferfv(kind, index, this.memory().floats(address, kind === this.gl.COLOR ? 4 : 1)),
      glDrawBuffers: (count, address) => this.gl.drawBuffers(Array.from(this.memory().integers(address, count))),
      glDepthRangef: (near, far) => this.gl.depthRange(near, far),
    };
  }
}
