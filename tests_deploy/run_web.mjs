// The same as run_python.py, for onnxruntime-web: `node run_web.mjs RUNTIME FOLDER`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const ort = createRequire(new URL("../examples/deploy/", import.meta.url))("onnxruntime-web");
ort.env.wasm.numThreads = 1;
const [runtime, folder] = process.argv.slice(2);

for (const file of readdirSync(folder).filter((name) => name.endsWith(".onnx"))) {
  const stem = `${folder}/${file.slice(0, -".onnx".length)}`;
  const job = JSON.parse(readFileSync(`${stem}.job`, "utf8"));
  let result = [];
  try {
    const session = await ort.InferenceSession.create(readFileSync(`${stem}.onnx`));
    for (const rows of job.batches) {
      const values = Float32Array.from(rows.flat(), (value) => value ?? NaN);
      const outputs = await session.run({ answers: new ort.Tensor(values, [rows.length, rows[0].length]) });
      const table = ({ data, dims: [, width] }) => rows.map((_, at) => [...data.slice(at * width, (at + 1) * width)]);
      result.push(job.outputs.map((name) => table(outputs[name])));
    }
  } catch (error) {
    result = String(error);
  }
  writeFileSync(`${stem}.${runtime}`, JSON.stringify(result));
}
