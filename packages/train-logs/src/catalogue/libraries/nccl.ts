import type { KnownError } from "../known-error.js";

export const NCCL: readonly KnownError[] = [
  {
    id: "nccl/link-down",
    kind: "hardware",
    fatal: /NET\/IB ?: .{0,80}catastrophic error/,
    printed: [
      /NET\/IB ?: (?:\S{1,40} )?Got (?:async|non-fatal async|async error) event ?: port error/,
      /NET\/IB ?: .{0,60}async fatal event/,
    ],
    cause: "An InfiniBand port or adapter went down.",
    fix: "Exclude the node, and report it to whoever runs the cluster.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/transport/net_ib/common.cc",
    example: [
      "NCCL WARN NET/IB : mlx5_0:1 Got async event : port error",
      "NCCL WARN NET/IB : mlx5_0:1 async fatal event: local catastrophic error",
    ],
    nearMiss: "NCCL WARN NET/IB : mlx5_0:1 Got async event : port active",
  },
  {
    id: "nccl/infiniband-retries",
    kind: "hardware",
    role: "echo",
    printed: /NET\/IB(?:P|\/GIN)? ?: Got completion .{0,200}(?:status=12\b|error 12\b|IBV_WC_RETRY_EXC_ERR)/,
    values: [/from peer (?<peer>[\w.:-]{1,80})/],
    cause: "An InfiniBand peer[, {peer},] stopped answering.",
    fix: "Check that it did not crash first, then exclude the two nodes. At start-up, this is more often the network's set-up: check NCCL_IB_HCA and NCCL_IB_GID_INDEX.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/transport/net_ib/p2p.cc",
    example: "NCCL WARN NET/IB : Got completion from peer 10.0.0.2<1> with status=12 opcode=0",
    nearMiss: "NCCL INFO NET/IB : No device found.",
  },
  {
    id: "nccl/efa-request-failed",
    kind: "hardware",
    role: "echo",
    printed: /NET\/OFI Request .{0,40}completed with error/,
    cause: "A network request failed.",
    fix: "Check that the peer did not crash first, then exclude the two nodes. At start-up, this is more often the network's set-up: run with FI_LOG_LEVEL=warn.",
    restartHelps: true,
    source: "https://github.com/aws/aws-ofi-nccl/blob/master/src/platform-aws.cpp",
    example: "NCCL WARN NET/OFI Request 0x7f completed with error. RC: 5. Error: 4126",
    nearMiss: "NCCL INFO NET/OFI Selected Provider is efa",
  },
  {
    id: "nccl/peer-gone",
    role: "echo",
    raised:
      /ncclRemoteError|remote process exited|NCCL communicator was aborted|Some NCCL operations have failed/,
    cause: "Another rank exited first, or the link to it broke.",
    fix: "Find the first error in the other ranks' output.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/init.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error: remote process exited or there was a network error",
    nearMiss: "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, invalid usage",
  },
  {
    id: "nccl/system-error",
    role: "peer",
    raised: /NCCL error.{0,200}unhandled system error/,
    cause:
      "A system call of NCCL's failed. At start-up that is mostly a small /dev/shm or the wrong network interface; later, a rank that died.",
    fix: "Run again with NCCL_DEBUG=WARN, and read NCCL's first warning. In a container, try --shm-size=16g or --ipc=host; across nodes, set NCCL_SOCKET_IFNAME.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/init.cc",
    example: "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error",
    nearMiss: "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, internal error",
  },
  {
    id: "nccl/error",
    role: "symptom",
    raised: /NCCL [Ee]rror(?!.{0,200}unhandled system error)|\bnccl\w{1,30}Error\b/,
    cause: "NCCL failed, and gives its reason only in its own log.",
    fix: "Run again with NCCL_DEBUG=WARN, and read NCCL's first warning.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/init.cc",
    example: "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled cuda error",
    nearMiss: "RuntimeError: NCCL is not available",
  },
  {
    id: "nccl/duplicate-gpu",
    printed: ["Duplicate GPU detected", "Multiple Ranks are using the same GPU"],
    values: [/rank (?<one>\d+) and rank (?<other>\d+) both on/],
    cause: "Two ranks[, {one} and {other},] are on the same GPU, which NCCL refuses.",
    fix: "Start no more processes per node than there are visible GPUs, check CUDA_VISIBLE_DEVICES, and call torch.cuda.set_device(local_rank) before the first collective.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/init.cc",
    example: [
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, invalid usage\nLast error:\nDuplicate GPU detected : rank 1 and rank 0 both on CUDA device 3b000",
      "NCCL WARN Multiple Ranks are using the same GPU/Partition.",
    ],
    nearMiss: "Duplicate key detected",
  },
  {
    id: "nccl/shared-memory-too-small",
    printed: /Error while (?:creating|attaching to) shared memory segment \/dev\/shm/,
    cause: "/dev/shm is too small for NCCL's buffers. Docker gives it only 64 MB by default.",
    fix: "Start the container with --shm-size=16g or --ipc=host. In Kubernetes, mount an emptyDir with medium: Memory at /dev/shm.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/os/linux.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nError while creating shared memory segment /dev/shm/nccl-q7TzRb (size 9637888)",
    nearMiss: "NCCL INFO Allocated 9637888 bytes of shared memory in /dev/shm/nccl-q7TzRb",
  },
  {
    id: "nccl/shared-memory-full",
    kind: "disk_full",
    printed: /(?:failed to extend|shared memory segment) \/dev\/shm\/nccl.{1,100}No space left on device/,
    with: "/dev/shm/nccl",
    cause: "/dev/shm is too small for NCCL's buffers. Docker gives it only 64 MB by default.",
    fix: "Start the container with --shm-size=16g or --ipc=host. In Kubernetes, mount an emptyDir with medium: Memory at /dev/shm.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/os/linux.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nError while creating shared memory segment /dev/shm/nccl-q7TzRb (size 9637888), error: No space left on device (28)",
    nearMiss: "OSError: [Errno 28] No space left on device",
  },
  {
    id: "nccl/cannot-connect",
    raised:
      /[Ss]ocket(?:StartConnect|PollConnect)\w{0,10}: (?:[Cc]onnect (?:to (?<peer>[^\s<]{1,80})|returned)|exceeded (?:timeouts|retries))|Call to connect returned/,
    cause:
      "NCCL could not reach another rank[ at {peer}]: it chose an interface that does not join the nodes, such as docker0, a firewall is in the way, or that rank had died.",
    fix: "Set NCCL_SOCKET_IFNAME to the interface that joins the nodes (see `ip addr`), on each node, and open all TCP ports between them.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/os/linux.cc",
    example: [
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nsocketStartConnect: Connect to 172.17.0.1<47527> failed : Software caused connection abort",
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nLast error:\nncclOsSocketPollConnect: connect to 172.17.0.1<47527> returned No route to host, exceeded error retry count after 35 attempts",
    ],
    nearMiss: "RuntimeError: Connect to the database failed",
  },
  {
    id: "nccl/no-interface",
    printed: /Bootstrap ?: no socket interface found/,
    cause:
      "NCCL found no network interface, mostly because NCCL_SOCKET_IFNAME names one that this node does not have.",
    fix: "Set it to a name from `ip addr` on each node, or unset it.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/bootstrap.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nBootstrap : no socket interface found",
    nearMiss: "NCCL INFO Bootstrap : Using eth0:10.0.0.2<0>",
  },
  {
    id: "nccl/cannot-register-memory",
    printed: /Call to ibv_(?:reg_mr\w{0,10}|create_cq|create_qp) failed/,
    cause:
      "InfiniBand could not pin memory: the limit on locked memory is too low, or GPUDirect's kernel module is missing.",
    fix: "Set `ulimit -l unlimited` (--ulimit memlock=-1 in Docker, IPC_LOCK in Kubernetes), and check that nvidia_peermem is loaded. NCCL_IB_DISABLE=1 is a slow workaround.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/misc/ibvwrap.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nCall to ibv_reg_mr failed with error Cannot allocate memory",
    nearMiss: "NCCL INFO Call to ibv_fork_init succeeded",
  },
  {
    id: "nccl/wrong-gid",
    // NCCL logs each retry in the same words.
    printed: /Call to ibv_modify_qp failed(?!.{0,1100}, retrying \d)/,
    cause: "NCCL could not set up an RDMA connection, mostly over the wrong adapter or RoCE address.",
    fix: "Name the adapters that join the nodes in NCCL_IB_HCA. On RoCE, set NCCL_IB_GID_INDEX from `show_gids`, or leave it unset with NCCL 2.21 or later.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/misc/ibvwrap.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nCall to ibv_modify_qp failed with error Connection timed out",
    nearMiss:
      "NCCL INFO Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_0:1, retrying 1/35 after 100 msec of sleep",
  },
  {
    id: "nccl/network-plugin-missing",
    raised: /Error: network (?<network>[\w ]{1,40}) not found|Failed to initialize any NET plugin/,
    cause: "NCCL_NET asks for a network[, {network},] that is not available here.",
    fix: "Unset NCCL_NET, or install its plugin and pass the devices into the container.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/plugin/net.cc",
    example:
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nError: network IB not found.",
    nearMiss: "RuntimeError: network not found",
  },
  {
    id: "nccl/nvls-failed",
    raised: /Failed to bind NVLink SHARP \(NVLS\) Multicast memory/,
    printed: /nvls\.cc:\d+ NCCL WARN Cuda failure(?! 2 )/,
    cause: "NCCL could not set up NVLink SHARP, mostly because the node's Fabric Manager is in a bad state.",
    fix: "Set NCCL_NVLS_ENABLE=0 to go on, and have Fabric Manager restarted.",
    restartHelps: true,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/transport/nvls.cc",
    example: [
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nFailed to bind NVLink SHARP (NVLS) Multicast memory of size 2097152 : CUDA error 1 'invalid argument'.",
      "transport/nvls.cc:158 NCCL WARN Cuda failure 1 'invalid argument'",
    ],
    nearMiss: "NCCL INFO NVLS multicast support is available on dev 0",
  },
  {
    id: "nccl/sizes-differ",
    printed: /[Mm]essage truncated ?: receiv(?:ed|ing) \d+ bytes instead of \d+|collective mismatch error/,
    cause:
      "The ranks disagree about a message's size: they called different collectives, or run different versions or settings of NCCL.",
    fix: "Install the same torch and NCCL, with the same NCCL_ variables, on every node, and make every rank call the same collectives on the same shapes.",
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/bootstrap.cc",
    example: [
      "torch.distributed.DistBackendError: NCCL error in: a.cpp:1, unhandled system error\nncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.\nLast error:\nMessage truncated : received 1024 bytes instead of 256",
      "NCCL WARN NET/Socket : peer 10.0.0.2<4100> message truncated : receiving 1024 bytes instead of 256.",
    ],
    nearMiss: "Message truncated to 200 characters",
  },
  {
    id: "nccl/store-unreachable",
    role: "echo",
    raised:
      /retr(?:ie|ei)ving ncclUniqueId from \[0\] via c10d key-value store.{1,200}got error: (?!wait timeout|Socket Timeout)/,
    // So that it outranks the row for any reset connection.
    with: "ncclUniqueId",
    cause: "Rank 0 had gone when this rank asked it for NCCL's id.",
    fix: "Find rank 0's own error. If there is none, look for an out-of-memory kill in `dmesg -T` on its node.",
    restartHelps: true,
    source: "https://github.com/hiyouga/LlamaFactory/issues/2470",
    example: [
      "torch.distributed.DistBackendError: [3] is setting up NCCL communicator and retrieving ncclUniqueId from [0] via c10d key-value store by key '0', but store->get('0') got error: failed to recv, got 0 bytes",
      "RuntimeError: [1] is setting up NCCL communicator and retreiving ncclUniqueId from [0] via c10d key-value store by key '0', but store->get('0') got error: Connection reset by peer",
    ],
    nearMiss: "torch.distributed.DistStoreError: wait timeout after 600000ms, keys: /0",
  },
  {
    id: "nccl/invalid-usage",
    role: "symptom",
    raised: /NCCL [Ee]rror.{0,200}invalid usage/,
    cause:
      "NCCL refused the way it was called, most often because two members of a group are on the same GPU.",
    fix: 'Give each process a GPU of its own. A vLLM server and its trainer need different CUDA_VISIBLE_DEVICES; in TRL, vllm_mode="colocate" lets them share. NCCL_DEBUG=WARN prints the exact reason.',
    restartHelps: false,
    source: "https://github.com/NVIDIA/nccl/blob/master/src/init.cc",
    example: "RuntimeError: NCCL error: invalid usage (run with NCCL_DEBUG=WARN for details)",
    nearMiss: "RuntimeError: NCCL error: invalid argument",
  },
];
