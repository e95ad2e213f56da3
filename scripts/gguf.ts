// Converts a small Llama-style model from safetensors to GGUF, so that llama.cpp can run it with no Python.
import { appendFileSync, closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const VALUE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };
const ALIGNMENT = 32;

const NAMES: Record<string, string> = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

export const SOURCE_FILES: string[] = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

const encodeU32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const encodeU64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const encodeString = (text: string): Buffer => Buffer.concat([encodeU64(Buffer.byteLength(text)), Buffer.from(text)]);
const createPadding = (length: number): Buffer => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

const valueEncoders = {
  u32: (value: number) => [encodeU32(VALUE.u32), encodeU32(value)],
  f32: (value: number) => [encodeU32(VALUE.f32), Buffer.from(Float32Array.of(value).buffer)],
  bool: (value: boolean) => [encodeU32(VALUE.bool), Buffer.of(Number(value))],
  string: (value: string) => [encodeU32(VALUE.string), encodeString(value)],
  array: (type: number, items: Buffer[]) => [
    encodeU32(VALUE.array),
    encodeU32(type),
    encodeU64(items.length),
    Buffer.concat(items),
  ],
};

/** Writes the GGUF file `target`. `directory` contains `SOURCE_FILES`. `preTokenizer` is a llama.cpp pre-tokenizer name. */
export function convertToGguf(directory: string, preTokenizer: string, target: string): void {
  const readJson = (name: string) => JSON.parse(readFileSync(join(directory, name), "utf8"));
  const config = readJson("config.json");
  const { model, added_tokens } = readJson("tokenizer.json");
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const special = new Set(added_tokens.map(({ id }: { id: number }) => id));
  const tokenTypes = tokens.map((_, id) => encodeU32(special.has(id) ? TOKEN.control : TOKEN.normal));
  const merges = model.merges.map((pair: string | string[]) => encodeString([pair].flat().join(" ")));
  const metadata = Object.entries({
    "general.architecture": valueEncoders.string("llama"),
    "llama.block_count": valueEncoders.u32(config.num_hidden_layers),
    "llama.context_length": valueEncoders.u32(config.max_position_embeddings),
    "llama.embedding_length": valueEncoders.u32(config.hidden_size),
    "llama.feed_forward_length": valueEncoders.u32(config.intermediate_size),
    "llama.attention.head_count": valueEncoders.u32(config.num_attention_heads),
    "llama.attention.head_count_kv": valueEncoders.u32(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": valueEncoders.f32(config.rms_norm_eps),
    "llama.rope.freq_base": valueEncoders.f32(config.rope_theta),
    "tokenizer.ggml.model": valueEncoders.string("gpt2"),
    "tokenizer.ggml.pre": valueEncoders.string(preTokenizer),
    "tokenizer.ggml.tokens": valueEncoders.array(VALUE.string, tokens.map(encodeString)),
    "tokenizer.ggml.token_type": valueEncoders.array(VALUE.i32, tokenTypes),
    "tokenizer.ggml.merges": valueEncoders.array(VALUE.string, merges),
    "tokenizer.ggml.bos_token_id": valueEncoders.u32(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": valueEncoders.u32(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": valueEncoders.bool(false),
    "tokenizer.chat_template": valueEncoders.string(readJson("tokenizer_config.json").chat_template),
  });
  const tensors = readTensors(join(directory, "model.safetensors"), config.hidden_size / config.num_attention_heads);

  const header = [Buffer.from("GGUF"), encodeU32(3), encodeU64(tensors.length), encodeU64(metadata.length)];
  for (const [key, value] of metadata) header.push(encodeString(key), ...value);
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(
      encodeString(name),
      encodeU32(shape.length),
      ...shape.toReversed().map(encodeU64),
      encodeU32(type),
      encodeU64(offset),
    );
    offset += data.length + createPadding(data.length).length;
  }
  const sections = [Buffer.concat(header), ...tensors.map(({ data }) => data)];
  writeFileSync(target, "");
  for (const section of sections) appendFileSync(target, Buffer.concat([section, createPadding(section.length)]));
}

/** `readFileSync` is limited to 2 GB. */
function readRange(file: string, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  const descriptor = openSync(file, "r");
  const byteCount = readSync(descriptor, bytes, { position: start });
  closeSync(descriptor);
  if (byteCount < bytes.length) throw new Error(`${file} is truncated.`);
  return bytes;
}

function readTensors(file: string, headSize: number) {
  const start = 8 + Number(readRange(file, 0, 8).readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(readRange(file, 8, start).toString());
  type Entry = { dtype: string; shape: number[]; data_offsets: [number, number] };
  return Object.entries<Entry>(index).map(([source, { dtype, shape, data_offsets }]) => {
    const [, layer, part = ""] = /^(?:model\.layers\.(\d+)\.)?(.+)\.weight$/.exec(source) ?? [];
    if (dtype !== "BF16" || !NAMES[part]) throw new Error(`${file}: cannot convert ${source} (${dtype})`);
    const name = `${layer ? `blk.${layer}.` : ""}${NAMES[part]}.weight`;
    const data = readRange(file, start + data_offsets[0], start + data_offsets[1]);
    const [rows = 0, columns] = shape;
    if (!columns) {
      const widened = Uint32Array.from({ length: rows }, (_, at) => data.readUInt16LE(2 * at) << 16);
      return { name, shape, type: TENSOR.f32, data: Buffer.from(widened.buffer) };
    }
    const rotated = /\.[qk]_proj$/.test(part);
    return { name, shape, type: TENSOR.bf16, data: rotated ? interleaveRows(data, rows, headSize) : data };
  });
}

/** llama.cpp rotates neighbouring rows of a head, where Transformers pairs its two halves. */
function interleaveRows(data: Buffer, rows: number, headSize: number): Buffer {
  const rowBytes = data.length / rows;
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const rowInHead = row % headSize;
      const from = row - rowInHead + (rowInHead % 2) * (headSize / 2) + (rowInHead >> 1);
      return data.subarray(from * rowBytes, (from + 1) * rowBytes);
    }),
  );
}
