#!/usr/bin/env bash
# Runs a command beside a one-node Slurm on the loopback interface, and stops that Slurm afterwards.
# For a container or a throwaway machine: it needs root and Debian's packages, and writes /etc/slurm.
set -euo pipefail

marker="# Written by causalvec's tests."
conf=/etc/slurm/slurm.conf
[ "$(id -u)" = 0 ] || { echo "This needs root." >&2; exit 1; }
if [ -e $conf ] && ! grep -qxF "$marker" $conf; then
    echo "$conf belongs to a real Slurm, which this test leaves alone." >&2
    exit 1
fi
if ! command -v slurmctld >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends slurmctld slurmd slurm-client munge
fi

state=$(mktemp -d)
daemons=()
finish() {
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$state" $conf /etc/slurm/gres.conf
}
trap finish EXIT

host=$(hostname -s)
mkdir -p /etc/slurm "$state"/{controller,node}
chmod 755 "$state"
cat >$conf <<CONF
$marker
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MpiDefault=none
GresTypes=gpu
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=32000 Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
# A placeholder device lets a job ask for a GPU.
echo "Name=gpu File=/dev/zero" >/etc/slurm/gres.conf

head -c 1024 /dev/urandom >"$state/munge.key"
chmod 600 "$state/munge.key"
munged --foreground --force --socket "$state/munge.socket" --key-file "$state/munge.key" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>"$state/munge.log" &
daemons+=($!)
sleep 1
slurmctld -D >"$state/controller.log" 2>&1 &
daemons+=($!)
slurmd -D >"$state/node.log" 2>&1 &
daemons+=($!)

for _ in $(seq 30); do
    [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ] && { "$@"; exit; }
    sleep 1
done
tail -n 20 "$state"/*.log >&2
exit 1
