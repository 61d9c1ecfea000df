//! `compact MODULE GLUE` rewrites the site's WebAssembly and its script so that they do the same and gzip better.
//!
//! gzip finds only what is repeated byte for byte within 32 KB. So like functions are put side by side ([`order`]), all
//! reach their stack frames by the same bytes ([`frame`]), and imports lose the hashes in their names.

mod frame;
mod order;

use std::convert::Infallible;
use std::error::Error;
use std::fs;

use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, Function, FunctionSection, ImportSection, Module, ValType};
use wasmparser::{
    CodeSectionReader, FunctionBody, FunctionSectionReader, ImportSectionReader, Parser, Payload, Validator,
};

type Rewritten<T = ()> = Result<T, reencode::Error<Infallible>>;

/// A function with fewer locals declares this many all the same, and so starts as most others do.
const USUAL_LOCALS: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module_path, glue_path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compact MODULE GLUE".into());
    };
    let (module, glue) = compact(&fs::read(module_path)?, fs::read_to_string(glue_path)?)?;
    fs::write(module_path, module)?;
    Ok(fs::write(glue_path, glue)?)
}

fn compact(module: &[u8], glue: String) -> Result<(Vec<u8>, String), Box<dyn Error>> {
    let (mut rewriter, mut output) = (Rewriter::new(module, glue)?, Module::new());
    rewriter.parse_core_module(&mut output, Parser::new(0), module)?;
    Validator::new().validate_all(output.as_slice())?;
    Ok((output.finish(), trimmed(&rewriter.glue)))
}

/// Without indentation and lines of comment. Trunk's minifier cannot parse this script.
fn trimmed(glue: &str) -> String {
    let is_code = |line: &&str| {
        !line.is_empty() && !["/**", "* ", "*/", "//"].iter().any(|mark| line.starts_with(mark))
    };
    glue.lines().map(str::trim_start).filter(is_code).collect::<Vec<_>>().join("\n")
}

struct Rewriter {
    /// The functions that the module defines, in their new order.
    order: Vec<usize>,
    /// The new index of every function, imports first.
    indices: Vec<u32>,
    /// How many parameters each defined function has.
    parameters: Vec<u32>,
    glue: String,
}

impl Rewriter {
    fn new(module: &[u8], glue: String) -> Result<Self, Box<dyn Error>> {
        let mut bodies = Vec::new();
        for payload in Parser::new(0).parse_all(module) {
            if let Payload::CodeSectionEntry(body) = payload? {
                bodies.push(body);
            }
        }
        let types = Validator::new().validate_all(module)?;
        let (types, count) = (types.as_ref(), types.as_ref().function_count());
        let imported = count - bodies.len() as u32;
        let parameters: Vec<_> = (imported..count)
            .map(|index| types[types.core_function_at(index)].unwrap_func().params().len() as u32)
            .collect();

        let mut code = Vec::new();
        for (body, parameters) in bodies.iter().zip(&parameters) {
            code.push(rewritten(&mut RoundtripReencoder, body, *parameters)?.into_raw_body());
        }
        let (order, mut indices) = (order::by_likeness(&code), Vec::from_iter(0..count));
        for (new, old) in (imported..).zip(&order) {
            indices[imported as usize + old] = new;
        }
        Ok(Self { order, indices, parameters, glue })
    }
}

fn rewritten(
    reencoder: &mut impl Reencode<Error = Infallible>,
    body: &FunctionBody,
    parameters: u32,
) -> Rewritten<Function> {
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, kind) = group?;
        locals.extend(vec![reencoder.val_type(kind)?; count as usize]);
    }
    let mut code = body.get_operators_reader()?.into_iter().collect::<Result<_, _>>()?;
    if let Some(unused) = frame::standardise(&mut code, parameters) {
        locals.remove(unused);
    }
    if !locals.is_empty() && locals.iter().all(|kind| *kind == ValType::I32) {
        locals.resize(locals.len().max(USUAL_LOCALS), ValType::I32);
    }
    let mut function = Function::new_with_locals_types(locals);
    for operator in code {
        function.instruction(&reencoder.instruction(operator)?);
    }
    Ok(function)
}

impl Reencode for Rewriter {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Rewritten<u32> {
        Ok(self.indices[index as usize])
    }

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        section: ImportSectionReader,
    ) -> Rewritten {
        for (number, import) in section.into_imports().enumerate() {
            let import = import?;
            let has_hash = import.name.starts_with("__wbg_");
            let name = if has_hash { format!("_{number}") } else { import.name.to_owned() };
            self.glue = self.glue.replace(import.name, &name);
            imports.import(import.module, &name, self.entity_type(import.ty)?);
        }
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Rewritten {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|old| _ = functions.function(types[*old]));
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, section: CodeSectionReader) -> Rewritten {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for old in self.order.clone() {
            let parameters = self.parameters[old];
            code.function(&rewritten(self, &bodies[old], parameters)?);
        }
        Ok(())
    }
}
