/** What `src/bin/worker.rs` exports, as a script that runs inside the worker sees it. */
declare const wasm_bindgen: {
  bench_repeat(source: string, times: number): void;
  bench_mean(source: string, dialect: string): number;
  bench_answer(source: string): string;
};
