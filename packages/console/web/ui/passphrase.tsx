/** Asks for the owner's passphrase whenever the server wants it. The passphrase is never kept. */
import { type ReactNode, useEffect, useState } from 'react';
import { ApiError, call, type Input, type Name, type Output } from '../api.js';
import { useAction } from './action.js';
import { Field } from './controls.js';
import { Dialog } from './layout.js';
import { Problem } from './states.js';

interface Question {
  readonly why: string;
  /** Rejects if the passphrase should be asked for again. */
  answer(passphrase: string): Promise<void>;
  cancel(): void;
}

const ASK_AGAIN = ['wrong_passphrase', 'rate_limited'];

let ask: ((question: Question) => void) | undefined;

/** As `call`, for an operation that may need the passphrase. */
export async function callAsOwner<N extends Name>(name: N, input: Input<N>): Promise<Output<N>> {
  try {
    return await call(name, input);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'needs_passphrase') throw error;
    return new Promise((resolve, reject) =>
      ask?.({
        why: error.message,
        answer: (passphrase) =>
          call(name, { ...input, passphrase } as Input<N>).then(resolve, (failure: ApiError) => {
            if (ASK_AGAIN.includes(failure.code)) throw failure;
            reject(failure);
          }),
        cancel: () => reject(new ApiError('cancelled', 'Cancelled.')),
      }),
    );
  }
}

export function PassphraseField(): ReactNode {
  return (
    <Field label="Owner's passphrase">
      {(id) => <input id={id} name="passphrase" type="password" autoComplete="current-password" required />}
    </Field>
  );
}

/** Where `callAsOwner` asks. The app has one. */
export function PassphraseDialog(): ReactNode {
  const [question, setQuestion] = useState<Question>();
  useEffect(() => {
    ask = setQuestion;
  }, []);
  return question && <Asking question={question} onDone={() => setQuestion(undefined)} />;
}

function Asking({ question, onDone }: { readonly question: Question; readonly onDone: () => void }): ReactNode {
  const confirm = useAction((passphrase: string) => question.answer(passphrase).then(onDone));
  const cancel = (): void => {
    question.cancel();
    onDone();
  };
  return (
    <Dialog title="Confirm that it is you" about={question.why} onClose={cancel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void confirm.run(String(new FormData(event.currentTarget).get('passphrase')));
        }}
      >
        <PassphraseField />
        {confirm.error && <Problem error={confirm.error} />}
        <div className="row end">
          <button type="button" onClick={cancel}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={confirm.isBusy}>
            Confirm
          </button>
        </div>
      </form>
    </Dialog>
  );
}
