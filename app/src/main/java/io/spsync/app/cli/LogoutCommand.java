package io.spsync.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Remove a kept session; with no arguments, all of them.",
        footer = {"%nExamples:", "  spsync logout", "  spsync logout replication.yaml"})
final class LogoutCommand implements Action {
    @Mixin
    SessionArguments arguments = new SessionArguments();

    @Override
    public Exit run(CommandContext context) {
        context.terminal().print(forget(context) ? "Signed out." : "There was no session to remove.");
        return Exit.DONE;
    }

    private boolean forget(CommandContext context) {
        if (arguments.isEmpty()) {
            return context.sessions().forgetAll();
        }
        SessionArguments.Session session = arguments.session(context);
        return context.sessions().forget(session.cloud(), session.user());
    }
}
