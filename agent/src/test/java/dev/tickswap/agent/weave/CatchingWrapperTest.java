package dev.tickswap.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatchingWrapperTest {
    @Test
    void findsAClauseThatSwallowsWhatATaskThrows() throws IOException {
        assertThat(find("logs")).isEqualTo(new CatchingWrapper("logs(", "run", true));
        assertThat(find("fallsBack")).isEqualTo(new CatchingWrapper("fallsBack(", "call", true));
    }

    @Test
    void tellsWhenTheClauseAlsoGuardsEarlierWork() throws IOException {
        assertThat(find("worksFirst")).isEqualTo(new CatchingWrapper("worksFirst(", "run", false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rethrows", "cleansUp", "closes", "guardsOtherWork", "failsAFuture"})
    void passesOverAMethodThatLetsTheThrowableOut(String method) throws IOException {
        assertThat(find(method)).isNull();
    }

    private static CatchingWrapper find(String method) throws IOException {
        try (var in = Shapes.class.getResourceAsStream("CatchingWrapperTest$Shapes.class")) {
            return CatchingWrapper.find(in.readAllBytes(), method + "(");
        }
    }

    abstract static class Shapes {
        Runnable task;
        Callable<?> question;

        abstract AutoCloseable note(Object event);

        void logs() {
            try {
                task.run();
            } catch (RuntimeException e) {
                note(e);
            } finally {
                note("done");
            }
        }

        Object fallsBack() {
            try {
                return question.call();
            } catch (Exception e) {
                return "default";
            }
        }

        void worksFirst() {
            try {
                note("work");
                task.run();
            } catch (RuntimeException e) {
                note(e);
            }
        }

        void failsAFuture(CompletableFuture<Object> result) {
            try {
                result.complete(question.call());
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        }

        void rethrows() {
            try {
                task.run();
            } catch (RuntimeException e) {
                note(e);
                throw e;
            }
        }

        void cleansUp() {
            try {
                task.run();
            } finally {
                note("done");
            }
        }

        void closes() throws Exception {
            try (AutoCloseable unused = note("span")) {
                task.run();
            }
        }

        void guardsOtherWork() {
            try {
                note("work");
            } catch (RuntimeException e) {
                note(e);
            }
            task.run();
        }
    }
}
