//! Makes the stack frames of all functions look alike.
//!
//! A function keeps the address of its frame in a local, whose number differs from one function to the next. Between
//! its prologue and its epilogue the stack pointer holds the same address, and is named alike in all of them.

use wasmparser::Operator::{self, *};

/// The linker puts it first.
const STACK_POINTER: u32 = 0;

/// Frames are widened to a multiple of this, so that nearly all prologues are the same.
const FRAME_STEP: u32 = 256;

/// Widens the frame and reads the stack pointer in place of its local, if that is sure to be the same. The local is
/// then numbered away, and its place among those that are not parameters is returned.
pub fn standardise(code: &mut Vec<Operator>, parameters: u32) -> Option<usize> {
    let [
        GlobalGet { global_index: STACK_POINTER },
        ref step @ ..,
        LocalTee { local_index: frame },
        GlobalSet { global_index: STACK_POINTER },
    ] = *code.get(..5)?
    else {
        return None;
    };
    let size = -offset(step)?;
    let epilogues = epilogues(code, frame, size).filter(|_| frame >= parameters)?;
    let wider = I32Const { value: u32::try_from(size).ok()?.next_multiple_of(FRAME_STEP) as i32 };
    code[1..3].clone_from_slice(&[wider.clone(), I32Sub]);
    epilogues.into_iter().for_each(|end| code[end - 2..end].clone_from_slice(&[wider.clone(), I32Add]));
    code.remove(3);
    for operator in code {
        match operator {
            LocalGet { local_index } if *local_index == frame => {
                *operator = GlobalGet { global_index: STACK_POINTER }
            }
            LocalGet { local_index } | LocalSet { local_index } | LocalTee { local_index } => {
                *local_index -= u32::from(*local_index > frame)
            }
            _ => {}
        }
    }
    Some((frame - parameters) as usize)
}

/// What two instructions add to a number.
fn offset(step: &[Operator]) -> Option<i32> {
    match step {
        [I32Const { value }, I32Add] => Some(*value),
        [I32Const { value }, I32Sub] => value.checked_neg(),
        _ => None,
    }
}

/// Where the stack pointer is put back. `None` if it is set in any other way, if the local is changed, or if the local
/// could be read once the frame is given up.
fn epilogues(code: &[Operator], frame: u32, size: i32) -> Option<Vec<usize>> {
    let (mut ends, mut is_given_up) = (Vec::new(), false);
    for (position, operator) in code.iter().enumerate().skip(5) {
        match operator {
            LocalSet { local_index } | LocalTee { local_index } if *local_index == frame => return None,
            LocalGet { local_index } if is_given_up && *local_index == frame => return None,
            Br { .. } | BrIf { .. } | BrTable { .. } if is_given_up => return None,
            GlobalSet { global_index: STACK_POINTER } => {
                let is_epilogue = code[position - 3] == LocalGet { local_index: frame }
                    && offset(&code[position - 2..position]) == Some(size);
                ends.push(is_epilogue.then_some(position)?);
                is_given_up |= !returns_at_once(&code[position..], frame);
            }
            _ => {}
        }
    }
    Some(ends)
}

/// Whether the code runs straight to a `return`, without reading the local.
fn returns_at_once(code: &[Operator], frame: u32) -> bool {
    let first_turn = code.iter().find(|operator| match operator {
        LocalGet { local_index } => *local_index == frame,
        Return
        | Block { .. }
        | Loop { .. }
        | If { .. }
        | Else
        | End
        | Br { .. }
        | BrIf { .. }
        | BrTable { .. } => true,
        _ => false,
    });
    first_turn == Some(&Return)
}

#[cfg(test)]
mod tests {
    use super::*;

    const READ: Operator = LocalGet { local_index: 1 };
    const POINTER: Operator = GlobalGet { global_index: STACK_POINTER };
    const MOVE: Operator = GlobalSet { global_index: STACK_POINTER };
    const SIZE: Operator = I32Const { value: 16 };
    const EPILOGUE: [Operator; 4] = [READ, SIZE, I32Add, MOVE];

    /// A function of one parameter, with its frame in the next local.
    fn function(body: &[&[Operator<'static>]]) -> Vec<Operator<'static>> {
        [&[POINTER, SIZE, I32Sub, LocalTee { local_index: 1 }, MOVE], &body.concat()[..], &[End]].concat()
    }

    #[test]
    fn the_frame_is_read_from_the_stack_pointer_and_later_locals_move_down() {
        let mut code =
            function(&[&[READ, LocalSet { local_index: 2 }, LocalGet { local_index: 0 }], &EPILOGUE]);
        assert_eq!(standardise(&mut code, 1), Some(0));
        let body = [POINTER, LocalSet { local_index: 1 }, LocalGet { local_index: 0 }];
        const WIDER: Operator = I32Const { value: 256 };
        assert_eq!(
            code,
            [&[POINTER, WIDER, I32Sub, MOVE][..], &body, &[POINTER, WIDER, I32Add, MOVE, End]].concat()
        );
    }

    #[test]
    fn an_early_return_is_no_obstacle() {
        let mut code = function(&[&EPILOGUE, &[Return, End, READ, Drop], &EPILOGUE]);
        assert_eq!(standardise(&mut code, 1), Some(0));
    }

    #[test]
    fn a_function_is_left_alone_if_the_two_could_differ() {
        let bodies: [&[&[Operator]]; 6] = [
            &[&[READ, MOVE], &EPILOGUE],
            &[&EPILOGUE, &[READ, Drop]],
            &[&EPILOGUE, &[READ, Return]],
            &[&EPILOGUE, &[End, READ, Return]],
            &[&[READ, Drop], &EPILOGUE, &[Br { relative_depth: 0 }]],
            &[&[SIZE, LocalSet { local_index: 1 }], &EPILOGUE],
        ];
        for body in bodies {
            let mut code = function(body);
            assert_eq!((standardise(&mut code, 1), code), (None, function(body)));
        }
    }
}
