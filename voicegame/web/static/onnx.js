// Runs ONNX graphs on onnxruntime-web's C interface, since its public one gives promises and the
// search for words cannot wait for those. That interface may change with the version in parts.toml.

import { collect, discard } from "./files.js";
import createRuntime from "./ort-wasm-simd-threaded.mjs";

const TYPES = { float32: 1, uint8: 2, int32: 6, int64: 7, bool: 9 };
const ON_CPU = 1;
const ERRORS_ONLY = 3;

/** `compiled` is its WebAssembly module, which the workers share. */
export async function openRuntime(compiled) {
  const ort = await createRuntime({
    numThreads: 1,
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled));
    },
  });
  ort._OrtInit(1, ERRORS_ONLY);
  return ort;
}

/** Calls `use` with the address of each list of numbers, and gives the lists as it leaves them. */
function withWords(ort, lists, use) {
  const stack = ort.stackSave();
  try {
    const addresses = lists.map((list) => ort.stackAlloc(4 * list.length + 4));
    for (const [at, list] of lists.entries()) ort.HEAPU32.set(list, addresses[at] / 4);
    use(...addresses);
    return lists.map((list, at) => wordsAt(ort, addresses[at], list.length));
  } finally {
    ort.stackRestore(stack);
  }
}

const wordsAt = (ort, address, count) => [...ort.HEAPU32.subarray(address / 4, address / 4 + count)];

function check(ort, succeeded) {
  if (succeeded) return;
  const [, [message]] = withWords(ort, [[0], [0]], ort._OrtGetLastError);
  const reason = ort.UTF8ToString(message);
  throw /alloc/.test(reason) ? new RangeError(reason) : new Error(reason);
}

export class Session {
  static async load(ort, files, name) {
    const [graph, weights] = await Promise.all([files.read(name), files.read(`${name}.weights`)]);
    const address = ort._malloc(graph.length);
    if (!address) throw new RangeError("out of memory");
    ort.HEAPU8.set(graph, address);
    ort.mountExternalData("weights", weights);
    // No arena, which would only grow. No optimiser either: it would widen the voice's weights for
    // good, and Chromium takes 100 MB to compile it.
    const options = ort._OrtCreateSessionOptions(0, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
    const handle = ort._OrtCreateSession(address, graph.length, options);
    ort._OrtReleaseSessionOptions(options);
    ort._free(address);
    ort.unmountExternalData();
    discard(weights);
    collect();
    check(ort, handle);
    return new Session(ort, handle);
  }

  constructor(ort, handle) {
    this.ort = ort;
    this.handle = handle;
    const count = (...to) => ort._OrtGetInputOutputCount(handle, ...to);
    const [[inputs], [outputs]] = withWords(ort, [[0], [0]], count);
    const names = Array.from({ length: inputs + outputs }, (_, at) => {
      const describe = (...to) => ort._OrtGetInputOutputMetadata(handle, at, ...to);
      return withWords(ort, [[0], [0]], describe)[0][0];
    });
    this.inputs = new Map(names.slice(0, inputs).map((name) => [ort.UTF8ToString(name), name]));
    this.outputs = names.slice(inputs);
    this.fed = [];
  }

  /** Gives the next run one of its inputs. */
  feed(name, type, shape, values) {
    const { ort } = this;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const data = ort._malloc(bytes.length || 1);
    ort.HEAPU8.set(bytes, data);
    withWords(ort, [shape], (axes) => {
      const tensor = ort._OrtCreateTensor(TYPES[type], data, bytes.length, axes, shape.length, ON_CPU);
      check(ort, tensor);
      this.fed.push({ name: this.inputs.get(name), tensor, data });
    });
  }

  feedBuffer(name, type, array) {
    const buffer = array.getBuffer("u8");
    try {
      this.feed(name, type, buffer.shape, buffer.data);
    } finally {
      buffer.release();
    }
  }

  /** Each output's bytes last only until the next is asked for. */
  *run() {
    const { ort, handle, outputs } = this;
    const fed = this.fed.splice(0);
    const lists = [fed.map((one) => one.name), fed.map((one) => one.tensor), outputs, outputs.map(() => 0)];
    let results = [];
    try {
      results = withWords(ort, lists, (names, tensors, wanted, to) =>
        check(ort, !ort._OrtRun(handle, names, tensors, fed.length, wanted, outputs.length, to, 0)),
      )[3];
      for (const [at, tensor] of results.entries()) {
        yield { name: ort.UTF8ToString(outputs[at]), ...this.read(tensor) };
      }
    } finally {
      for (const tensor of [...results, ...lists[1]]) ort._OrtReleaseTensor(tensor);
      for (const { data } of fed) ort._free(data);
    }
  }

  read(tensor) {
    const { ort } = this;
    const describe = (...to) => check(ort, !ort._OrtGetTensorData(tensor, ...to));
    const [[kind], [data], [axes], [count]] = withWords(ort, [[0], [0], [0], [0]], describe);
    const shape = wordsAt(ort, axes, count);
    ort._OrtFree(axes);
    if (kind !== TYPES.float32) throw new TypeError("a graph's outputs must be float32");
    const size = shape.reduce((product, length) => product * length, 4);
    return { type: "float32", shape, bytes: ort.HEAPU8.subarray(data, data + size) };
  }
}
