@echo off
rem Runs the analyzer with the Java in JAVA_HOME, or else on the PATH. TICKSWAP_OPTS holds options for that JVM.
rem There are no parenthesised blocks here: a path such as "Program Files (x86)" would end one.
setlocal DisableDelayedExpansion

set "TICKSWAP_JAR=%~dp0..\lib\tickswap.jar"
if not exist "%TICKSWAP_JAR%" goto noJar

if not defined JAVA_HOME goto fromPath
set "TICKSWAP_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%TICKSWAP_JAVA%" goto run
>&2 echo tickswap: JAVA_HOME has no bin\java.exe; point it at Java 17 or later, or unset it
exit /b 3

:fromPath
set "TICKSWAP_JAVA="
for %%J in (java.exe) do set "TICKSWAP_JAVA=%%~$PATH:J"
if defined TICKSWAP_JAVA goto run
>&2 echo tickswap: there is no java on the PATH; install Java 17 or later, or set JAVA_HOME
exit /b 3

:noJar
>&2 echo tickswap: "%TICKSWAP_JAR%" is missing; keep bin and lib together
exit /b 3

:run
"%TICKSWAP_JAVA%" %TICKSWAP_OPTS% -jar "%TICKSWAP_JAR%" %*
exit /b %ERRORLEVEL%
