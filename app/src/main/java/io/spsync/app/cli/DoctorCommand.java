package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.doctor.Doctor;
import io.spsync.app.doctor.Finding;
import io.spsync.app.output.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Try the sign-in, each permission and the destination.",
        footer = {
            "%nAdvice is no failure. Exits with 1 when a check fails.",
            "%nExamples:",
            "  spsync doctor replication.yaml"
        })
final class DoctorCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    private int failures;

    @Override
    public Exit run(CommandContext context) {
        Config read = config.read(context);
        Terminal terminal = context.terminal();
        new Doctor(read, config.file().toString(), finding -> show(terminal, finding)).examine(context.host());
        terminal.print("");
        terminal.print(
                failures == 0 ? "Ready to run." : failures + (failures == 1 ? " check" : " checks") + " failed.");
        return failures == 0 ? Exit.DONE : Exit.FAILED;
    }

    private void show(Terminal terminal, Finding finding) {
        failures += finding.level() == Finding.Level.FAILED ? 1 : 0;
        String label = switch (finding.level()) {
            case OK -> "ok      ";
            case ADVICE -> "advice  ";
            case FAILED -> "FAILED  ";
        };
        terminal.print(label + finding.text());
        finding.remedy().forEach(line -> terminal.print(" ".repeat(label.length()) + line));
    }
}
