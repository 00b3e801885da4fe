// biome-ignore-all lint/suspicious/noThenProperty: it intercepts the `then` of an object that has one
import { isGeneratorObject, isPromise } from "node:util/types";

type Done = (outcome: "success" | "failure") => void;

/** Makes the call, and tells `done` once its work has ended: on return, on settling, or after iteration. */
export function observeCall(call: () => unknown, done: Done): unknown {
  try {
    const result = call();
    if (typeof (result as PromiseLike<unknown> | undefined)?.then === "function") {
      return isPromise(result)
        ? observePromise(result, done)
        : observeThenable(result as PromiseLike<unknown>, done);
    }
    if (typeof result === "object" && isGeneratorObject(result)) {
      if (!(Symbol.asyncIterator in result)) return observeGenerator(result, done);
      return observeAsyncGenerator(result as unknown as AsyncGenerator, done);
    }
    done("success");
    return result;
  } catch (error) {
    done("failure");
    throw error;
  }
}

/**
 * Calling `then` starts a lazy one, such as a query builder, so the caller gets the object itself and makes that
 * call. Its first `then` is intercepted; an object that allows no such change is not recorded.
 */
function observeThenable(thenable: PromiseLike<unknown>, done: Done): unknown {
  const own = Object.getOwnPropertyDescriptor(thenable, "then");
  const then: PromiseLike<unknown>["then"] = (onValue, onError) => {
    if (own) Object.defineProperty(thenable, "then", own);
    else Reflect.deleteProperty(thenable, "then");
    return thenable.then(
      (value) => {
        done("success");
        return onValue ? onValue(value) : (value as never);
      },
      (error) => {
        done("failure");
        if (onError) return onError(error);
        throw error;
      },
    );
  };
  if (own?.configurable !== false)
    Reflect.defineProperty(thenable, "then", { value: then, configurable: true, writable: true });
  return thenable;
}

function observePromise(promise: Promise<unknown>, done: Done): unknown {
  // One that carries more than a result, such as a `child` or `cancel`, has to reach the caller itself.
  if (promise.constructor !== Promise || Object.keys(promise).length > 0) {
    promise.then(
      () => done("success"),
      () => done("failure"),
    );
    return promise;
  }
  // Any other is replaced, so that a rejection which the caller ignores is still reported as unhandled.
  return promise.then(
    (value) => {
      done("success");
      return value;
    },
    (error) => {
      done("failure");
      throw error;
    },
  );
}

// Leaving a loop early skips `catch` but not `finally`, and counts as a success.
function* observeGenerator(generator: Generator, done: Done): Generator {
  let failed = false;
  try {
    return yield* generator;
  } catch (error) {
    failed = true;
    throw error;
  } finally {
    done(failed ? "failure" : "success");
  }
}

async function* observeAsyncGenerator(generator: AsyncGenerator, done: Done): AsyncGenerator {
  let failed = false;
  try {
    return yield* generator;
  } catch (error) {
    failed = true;
    throw error;
  } finally {
    done(failed ? "failure" : "success");
  }
}
