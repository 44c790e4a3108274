#include "app/project/paths.h"
#include "app/ui/application.h"

int main(int argc, char **argv)
{
    application_prepare_process();
    paths_bind_translations();
    g_autoptr(GApplication) application = application_new();
    return g_application_run(application, argc, argv);
}
