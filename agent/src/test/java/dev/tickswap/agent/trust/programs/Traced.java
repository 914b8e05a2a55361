package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Checks that OpenTelemetry's agent carries the current span into scheduled tasks. */
public final class Traced {
    private static final String SPAN_ID = "00000000000000ab";

    private Traced() {}

    public static void main(String[] arguments) throws Exception {
        Basics.main(arguments);
        var pool = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "traced"));
        Span span = Span.wrap(
                SpanContext.create(SPAN_ID.repeat(2), SPAN_ID, TraceFlags.getSampled(), TraceState.getDefault()));
        try (Scope scope = span.makeCurrent()) {
            expect(pool.schedule(new SpanReader(), 5, MILLISECONDS).get(), SPAN_ID, "the span in a class");
            expect(pool.schedule(Traced::spanId, 5, MILLISECONDS).get(), SPAN_ID, "the span in a method reference");
        }
        pool.shutdown();
        Checks.awaitTermination(pool);
    }

    private static String spanId() {
        return Span.current().getSpanContext().getSpanId();
    }

    private static final class SpanReader implements Callable<String> {
        @Override
        public String call() {
            return spanId();
        }
    }
}
